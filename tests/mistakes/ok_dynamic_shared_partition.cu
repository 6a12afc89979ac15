// Dynamic shared memory is cut into three types, widest first, and used to its last byte.
__managed__ double out[33];

__global__ void mix(int n) {
    extern __shared__ double doubles[];
    float *floats = (float *)&doubles[n];
    char *chars = (char *)&floats[n];
    int t = threadIdx.x;
    doubles[t] = floats[t] = chars[t] = t;
    __syncthreads();
    out[t] = doubles[n - 1 - t] + floats[n - 1 - t] + chars[n - 1 - t];
}

int main() {
    mix<<<1, 33, 33 * 13>>>(33);
    cudaDeviceSynchronize();
    return out[0] != 96;
}
