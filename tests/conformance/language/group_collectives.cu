// Tile collectives on structures and floats, whose sums show the order of the additions.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include "../report.h"

namespace cg = cooperative_groups;

struct Best { double score; short owner; };

__global__ void use(const float *in, float *out) {
  __shared__ float staged[64];
  auto block = cg::this_thread_block();
  auto warp = cg::tiled_partition<32>(block);
  cg::thread_block_tile<8> eight = cg::tiled_partition<8>(warp);
  int t = block.thread_rank(), agreed;
  auto put = [&, row = 0](float value) mutable { out[64 * row++ + t] = value; };

  cg::memcpy_async(block, staged, in, 40 * sizeof(float));
  cg::memcpy_async(block, staged + 40, 24, in + 40, 100);
  cg::wait(block);
  float x = staged[63 - t];
  put(x);
  put(cg::reduce(warp, x, cg::plus<float>()));
  put(cg::reduce(eight, x, cg::plus<float>()));
  put(cg::inclusive_scan(warp, x));
  put(cg::exclusive_scan(eight, x, cg::plus<float>()));
  put(cg::reduce(cg::binary_partition(warp, t % 3), x, cg::plus<float>()));
  put(cg::exclusive_scan(eight, t * 7 % 10 + 1, cg::less<int>()));
  put(cg::reduce(eight, Best{x, (short)t}, [](Best a, Best b) { return a.score > b.score ? a : b; }).owner);
  put(eight.shfl_xor(Best{x, (short)t}, 5).owner + eight.shfl_down(t, 6) * 100 + eight.shfl_up(char(t), 3) * 10000);
  put(eight.match_any(t % 3) * 256 + eight.match_all(t / 12, agreed));
  put(eight.meta_group_size() * 1000 + eight.meta_group_rank() * 100 + warp.meta_group_size() * 10 + warp.meta_group_rank());
  put(cg::reduce(warp, 1u << t % 20, cg::bit_xor<unsigned>()) + cg::invoke_one_broadcast(eight, [&] { return t / 8; }));
}

int main() {
  float *in = zeros<float>(140), *out = zeros<float>(64 * 12);
  for (int i = 0; i < 140; i++) in[i] = float(i * 37 % 101 + 1) / 7;
  use<<<1, 64>>>(in, out);
  showRows({"staged", "warp sum", "tile sum", "inclusive", "exclusive", "coalesced sum", "running minimum", "best",
            "shuffles", "matches", "meta groups", "bits"}, out, 64);
}
