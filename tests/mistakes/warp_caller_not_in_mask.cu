// The mask is four digits short, so the upper lanes leave themselves out.
__device__ int out[32];

__global__ void broadcast() {
    out[threadIdx.x] = __shfl_sync(0xffff, (int)threadIdx.x, 0); // expect: warp-mask
}

int main() {
    broadcast<<<1, 32>>>();
    cudaDeviceSynchronize();
}
