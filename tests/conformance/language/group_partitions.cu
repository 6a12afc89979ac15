// Labeled, binary and run-time partitions, and the ranks that their collectives use.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include "../report.h"

namespace cg = cooperative_groups;

__device__ int rotate(cg::thread_group group, int *scratch, int value) {
  scratch[group.thread_rank()] = value;
  group.sync();
  value = scratch[(group.thread_rank() + 1) % group.size()];
  group.sync();
  return value;
}

__global__ void use(int *out) {
  __shared__ int scratch[64];
  auto block = cg::this_thread_block();
  auto warp = cg::tiled_partition<32>(block);
  int t = block.thread_rank(), agreed;
  auto put = [&, row = 0](int value) mutable { out[64 * row++ + t] = value; };

  cg::coalesced_group labeled = cg::labeled_partition(warp, t * t % 7);
  put(labeled.size() * 100 + labeled.thread_rank());
  put(labeled.meta_group_size() * 100 + labeled.meta_group_rank());
  put(labeled.shfl(t, 1) * 10000 + labeled.shfl_up(t, 2) * 100 + labeled.shfl_down(t, 3));
  put(labeled.ballot(t % 2) * 4 + labeled.any(t == 9) * 2 + labeled.all(t != 10));
  put(labeled.match_any(t % 3));
  put(labeled.match_all(t / 48, agreed));
  put(cg::reduce(labeled, t, cg::plus<int>()) * 1000 + cg::exclusive_scan(labeled, t));

  cg::coalesced_group binary = cg::binary_partition(cg::tiled_partition<16>(warp), t % 3 == 0 || t >= 48);
  put(binary.size() * 100 + binary.thread_rank());
  put(binary.meta_group_size() * 100 + binary.meta_group_rank());
  auto piece = cg::tiled_partition(binary, 4);
  put(piece.size() * 100 + piece.thread_rank());
  put(piece.meta_group_size() * 100 + piece.meta_group_rank());

  cg::thread_group eight = cg::tiled_partition(block, 8);
  put(rotate(eight, scratch + t / 8 * 8, t));
  block.sync();
  put(rotate(block, scratch, t) * 100 + rotate(cg::tiled_partition<4>(block), scratch + t / 4 * 4, t));
  put(cg::this_thread().size() * 10 + cg::this_thread().thread_rank());
}

int main() {
  int *out = zeros<int>(64 * 14);
  use<<<1, dim3(8, 4, 2)>>>(out);
  showRows({"labeled", "its meta group", "shuffles", "votes", "match any", "match all", "sums", "binary", "its meta group",
            "pieces", "their meta group", "eights", "erased", "one thread"}, out, 64);
}
