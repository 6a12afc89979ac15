// In host code, a __device__ array's name is not its address on the device.
__device__ int table[32];

__global__ void fill(int *v) {
    v[threadIdx.x] = 1; // expect: host-pointer-on-device
}

int main() {
    fill<<<1, 32>>>(table); // expect: host-pointer-on-device
    cudaDeviceSynchronize();
}
