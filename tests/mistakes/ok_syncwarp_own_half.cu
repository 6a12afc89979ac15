// Each half of the warp synchronizes with itself, in a branch of its own, and reads only its own half.
__managed__ int out[32];

__global__ void mirrorHalves() {
    __shared__ int slots[32];
    int lane = threadIdx.x;
    slots[lane] = lane;
    if (lane < 16) {
        __syncwarp(0x0000ffff);
        out[lane] = slots[15 - lane];
    } else {
        __syncwarp(0xffff0000);
        out[lane] = slots[47 - lane];
    }
}

int main() {
    mirrorHalves<<<1, 32>>>();
    cudaDeviceSynchronize();
    return out[0] != 15 || out[16] != 31;
}
