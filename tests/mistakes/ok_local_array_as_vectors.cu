// A thread's own array of floats is moved four at a time.
__device__ float4 in[32], out[32];

__device__ __noinline__ void move(void *to, const void *from) { *(float4 *)to = *(const float4 *)from; }

__global__ void twice(int which) {
    char tag[3] = {1, 2, 3};
    float values[2][4];
    move(values[which], &in[threadIdx.x]);
    for (float &value : values[which])
        value *= tag[which];
    move(&out[threadIdx.x], values[which]);
}

int main() {
    twice<<<1, 32>>>(1);
    cudaDeviceSynchronize();
}
