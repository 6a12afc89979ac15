// One call, several collectives: each lane passes the mask of its own group, contiguous or interleaved.
#include "../support.h"

constexpr int kResults = 11;

__global__ void grouped(unsigned* out, const unsigned* masks) {
  unsigned t = threadIdx.x, mask = masks[t % 32], v = t * 2654435761u;
  int same;
  out += t;
  out[0 * 64] = __reduce_add_sync(mask, t);
  out[1 * 64] = __reduce_min_sync(mask, (int)v);
  out[2 * 64] = __reduce_max_sync(mask, v);
  out[3 * 64] = __reduce_or_sync(mask, 1u << t % 13) ^ __reduce_xor_sync(mask, v);
  out[4 * 64] = __match_any_sync(mask, t % 3);
  out[5 * 64] = __match_any_sync(mask, (unsigned long long)(t % 5) << 40);
  out[6 * 64] = __match_any_sync(mask, t % 4 < 2 ? 0.0f : -0.0f);
  out[7 * 64] = __match_all_sync(mask, t / 12, &same);
  out[8 * 64] = same + 2 * __any_sync(mask, t % 32 == 9) + 4 * __all_sync(mask, t % 32 != 20);
  out[9 * 64] = __ballot_sync(mask, t % 3) & mask;
  out[10 * 64] = (unsigned)__shfl_sync(mask, t * 1.5, 31 - __clz(mask));
}

int main() {
  const char* names[kResults] = {"add",         "min",       "max",   "or xor", "match",  "match 64",
                                 "match float", "match all", "votes", "ballot", "shuffle"};
  int (*groupings[])(int) = {[](int lane) { return lane / 8; }, [](int lane) { return lane % 3; },
                             [](int lane) { return lane < 5 ? lane : lane * lane % 7 + 5; }};
  for (auto groupOf : groupings) {
    std::vector<unsigned> masks(32);
    for (int i = 0; i < 32 * 32; i++) masks[i / 32] |= unsigned(groupOf(i / 32) == groupOf(i % 32)) << i % 32;
    unsigned* out = zeros<unsigned>(64 * kResults);
    grouped<<<1, 64>>>(out, upload(masks));
    for (int k = 0; k < kResults; k++) show(names[k], out + 64 * k, 64);
  }
}
