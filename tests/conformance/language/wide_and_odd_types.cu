// Kernel parameters and values that host and device have to agree on, and the C library calls that kernels may make.
#include <cassert>
#include <cstring>
#include <initializer_list>
#include "../report.h"

struct Empty {};
struct Packed { unsigned low : 3; int middle : 11; bool flag : 1; char tail; };
struct alignas(64) Aligned { char first; double4 values; };
enum class Small : unsigned char { One = 1, Many = 200 };
struct Target { int x, y; __device__ int sum(int z) const { return x + y + z; } };
template <int (*F)(int)> __global__ void mapped(long long *out) { *out = F(*out); }
__device__ int doubled(int x) { return 2 * x; }

__global__ void use(long long *out, Empty, Packed packed, bool yes, Aligned aligned, Small small, __int128 wide,
                    const __grid_constant__ Target target, wchar_t letter) {
  out[0] = packed.low * 10000 + packed.middle + packed.flag + packed.tail;
  out[1] = yes + aligned.first + aligned.values.w + (int)small + letter;
  out[2] = wide * wide / 1000003 % 1000000007;
  int Target::*member = yes ? &Target::y : &Target::x;
  out[3] = target.*member + (target.*(&Target::sum))(100);
  char *buffer = (char *)alloca(8 + yes);
  std::memset(buffer, 1, 8);
  std::memcpy(buffer + 2, &target.y, yes + 1);
  memcpy(out + 4, buffer, 8);
  for (int x : {1, 2, (int)yes}) out[5] += x;
  out[6] = char(200) + sizeof(long) + alignof(Aligned);
  assert(clock() != 0 || clock64() >= 0);
}

int main() {
  long long *out = zeros<long long>(8);
  out[7] = 21;
  use<<<1, 1>>>(out, {}, {5, -700, true, 9}, true, {3, {1, 2, 3, 4}}, Small::Many, (__int128)1 << 50, {30, 600}, L'\x3b1');
  mapped<doubled><<<1, 1>>>(out + 7);
  show("values", out, 8);
}
