// A shuffle reads lanes that are not taking part, but those values are thrown away.
__managed__ int sum;

__global__ void warpSum(int n) {
    int lane = threadIdx.x;
    unsigned mask = __ballot_sync(0xffffffff, lane < n);
    if (lane >= n) return;
    int v = lane + 1;
    for (int offset = 16; offset > 0; offset /= 2) {
        int other = __shfl_down_sync(mask, v, offset);
        if (lane + offset < n) v += other;
    }
    if (lane == 0) sum = v;
}

int main() {
    warpSum<<<1, 32>>>(20);
    cudaDeviceSynchronize();
    return sum != 210;
}
