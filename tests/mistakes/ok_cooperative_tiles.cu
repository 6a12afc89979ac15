// Tiles of 8 threads share slots behind their own sync, and a coalesced group reserves room with one atomic.
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__managed__ int count, kept[64];

__global__ void keep() {
    __shared__ int slots[64];
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    slots[threadIdx.x] = threadIdx.x;
    tile.sync();
    int value = slots[threadIdx.x ^ 7];
    if (value % 3 != 0) return;
    cg::coalesced_group active = cg::coalesced_threads();
    int first = active.thread_rank() == 0 ? atomicAdd(&count, active.size()) : 0;
    kept[active.shfl(first, 0) + active.thread_rank()] = value;
}

int main() {
    keep<<<1, 64>>>();
    cudaDeviceSynchronize();
    return count != 22;
}
