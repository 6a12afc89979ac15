// Tiles of several warps synchronize and reduce on their own, while the other tiles do something else.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include "../report.h"

namespace cg = cooperative_groups;

__global__ void use(int *out) {
  __shared__ cg::block_tile_memory<256> memory;
  __shared__ int ring[256];
  auto block = cg::this_thread_block(memory);
  auto half = cg::tiled_partition<128>(block);
  auto quarter = cg::tiled_partition<64>(half);
  int t = block.thread_rank(), value = t + blockIdx.x;
  auto put = [&, row = 0](int value) mutable { out[512 * row++ + blockIdx.x * 256 + t] = value; };

  for (int round = 0; round <= t / 64; round++) {
    ring[t] = value;
    quarter.sync();
    value = ring[t / 64 * 64 + (t + 33) % 64];
    quarter.sync();
  }
  put(value);
  put(cg::reduce(half, value, cg::plus<int>()) * 1000 + cg::reduce(quarter, value, cg::greater<int>()));
  put(cg::inclusive_scan(half, t % 5) * 1000 + cg::exclusive_scan(quarter, t % 3));
  put(half.shfl(value, 70) * 4 + quarter.any(t == 100) * 2 + half.all(t != 200));
  put(half.meta_group_rank() * 1000 + quarter.meta_group_size() * 100 + quarter.meta_group_rank() * 10 +
      cg::tiled_partition<16>(quarter).meta_group_rank());
}

int main() {
  int *out = zeros<int>(512 * 5);
  use<<<2, 256>>>(out);
  showRows({"ring", "reductions", "scans", "votes", "meta groups"}, out, 512);
}
