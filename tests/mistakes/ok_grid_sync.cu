// Blocks read each other's results, round after round, with the grid's barrier in between.
#include <cooperative_groups.h>

__managed__ int v[64];

__global__ void rotate() {
    cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    int i = grid.thread_rank();
    v[i] = i;
    for (int round = 0; round < 3; round++) {
        grid.sync();
        int next = v[(i + 1) % 64];
        grid.sync();
        v[i] = next;
    }
}

int main() {
    cudaLaunchCooperativeKernel((void *)rotate, 2, 32, nullptr);
    cudaDeviceSynchronize();
    return v[31] != 34;
}
