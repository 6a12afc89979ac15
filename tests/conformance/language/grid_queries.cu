// What grid and block groups say of a 3D launch, with and without cooperation, and their split barriers.
#include <cooperative_groups.h>
#include "../report.h"

namespace cg = cooperative_groups;

__device__ int digits(dim3 v) { return v.x * 100 + v.y * 10 + v.z; }

__global__ void use(int *out) {
  cg::grid_group grid = cg::this_grid();
  cg::thread_block block = cg::this_thread_block();
  int i = grid.thread_rank(), n = grid.size();
  out[i] = grid.block_rank() * 1000 + block.thread_rank() * 10 + grid.is_valid();
  out[n + i] = digits(grid.dim_blocks()) * 1000 + digits(grid.block_index()) + grid.num_blocks() * 1000000;
  out[2 * n + i] = digits(block.dim_threads()) * 1000 + digits(block.thread_index());
  auto token = block.barrier_arrive();
  block.barrier_wait(std::move(token));
  out[3 * n + i] = out[i / 30 * 30 + 29 - i % 30];
  if (!grid.is_valid()) return;
  grid.barrier_wait(grid.barrier_arrive());
  int mirrored = out[3 * n + n - 1 - i];
  cg::sync(grid);
  out[3 * n + i] = mirrored;
}

int main() {
  int *out = zeros<int>(4 * 120);
  use<<<dim3(2, 1, 2), dim3(5, 3, 2)>>>(out);
  showRows({"ranks", "grid", "block", "mirrored in the block"}, out, 120);
  void *arguments[] = {&out};
  cudaLaunchCooperativeKernel((void *)use, dim3(2, 1, 2), dim3(5, 3, 2), arguments);
  showRows({"ranks", "grid", "block", "mirrored in the grid"}, out, 120);
}
