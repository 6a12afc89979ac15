// libdevice's integer functions.
#include <cstdint>

using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

namespace {

int32_t signExtend24(int32_t x) { return x << 8 >> 8; }

template <class T>
uint32_t distance(T a, T b) {
  return a < b ? uint32_t(b) - uint32_t(a) : uint32_t(a) - uint32_t(b);
}

}  // namespace

extern "C" {

uint32_t __nv_abs(int32_t x) { return __builtin_elementwise_abs(x); }
uint64_t __nv_llabs(int64_t x) { return __builtin_elementwise_abs(x); }
int32_t __nv_min(int32_t a, int32_t b) { return a < b ? a : b; }
int32_t __nv_max(int32_t a, int32_t b) { return a > b ? a : b; }
uint32_t __nv_umin(uint32_t a, uint32_t b) { return a < b ? a : b; }
uint32_t __nv_umax(uint32_t a, uint32_t b) { return a > b ? a : b; }
int64_t __nv_llmin(int64_t a, int64_t b) { return a < b ? a : b; }
int64_t __nv_llmax(int64_t a, int64_t b) { return a > b ? a : b; }
uint64_t __nv_ullmin(uint64_t a, uint64_t b) { return a < b ? a : b; }
uint64_t __nv_ullmax(uint64_t a, uint64_t b) { return a > b ? a : b; }

uint32_t __nv_brev(uint32_t x) { return __builtin_bitreverse32(x); }
uint64_t __nv_brevll(uint64_t x) { return __builtin_bitreverse64(x); }
int __nv_clz(uint32_t x) { return __builtin_clzg(x, 32); }
int __nv_clzll(uint64_t x) { return __builtin_clzg(x, 64); }
int __nv_ffs(uint32_t x) { return __builtin_ctzg(x, -1) + 1; }
int __nv_ffsll(uint64_t x) { return __builtin_ctzg(x, -1) + 1; }
int __nv_popc(uint32_t x) { return __builtin_popcountg(x); }
int __nv_popcll(uint64_t x) { return __builtin_popcountg(x); }

int32_t __nv_hadd(int32_t a, int32_t b) { return (a & b) + ((a ^ b) >> 1); }
int32_t __nv_rhadd(int32_t a, int32_t b) { return (a | b) - ((a ^ b) >> 1); }
uint32_t __nv_uhadd(uint32_t a, uint32_t b) { return (a & b) + ((a ^ b) >> 1); }
uint32_t __nv_urhadd(uint32_t a, uint32_t b) { return (a | b) - ((a ^ b) >> 1); }
uint32_t __nv_sad(int32_t a, int32_t b, uint32_t sum) { return distance(a, b) + sum; }
uint32_t __nv_usad(uint32_t a, uint32_t b, uint32_t sum) { return distance(a, b) + sum; }

uint32_t __nv_mul24(int32_t a, int32_t b) { return uint32_t(signExtend24(a)) * uint32_t(signExtend24(b)); }
uint32_t __nv_umul24(uint32_t a, uint32_t b) { return (a & 0xffffff) * (b & 0xffffff); }
int32_t __nv_mulhi(int32_t a, int32_t b) { return int32_t(int64_t(a) * b >> 32); }
uint32_t __nv_umulhi(uint32_t a, uint32_t b) { return uint64_t(a) * b >> 32; }

// Four 32-bit products, because vector units have no 128-bit one.
uint64_t __nv_umul64hi(uint64_t a, uint64_t b) {
  const uint64_t aLow = uint32_t(a), aHigh = a >> 32, bLow = uint32_t(b), bHigh = b >> 32;
  const uint64_t cross = aHigh * bLow + (aLow * bLow >> 32);
  return aHigh * bHigh + (cross >> 32) + ((aLow * bHigh + uint32_t(cross)) >> 32);
}
uint64_t __nv_mul64hi(int64_t a, int64_t b) { return __nv_umul64hi(a, b) - (a < 0 ? b : 0) - (b < 0 ? a : 0); }

// Each nibble of the selector picks one of the eight bytes; its top bit spreads that byte's sign instead.
uint32_t __softwarp_nvvm_prmt(uint32_t low, uint32_t high, uint32_t selector) {
  uint32_t result = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const uint32_t nibble = selector >> 4 * i;
    const auto byte = std::int8_t((nibble & 4 ? high : low) >> 8 * (nibble & 3));
    result |= uint32_t(std::uint8_t(nibble & 8 ? byte >> 7 : byte)) << 8 * i;
  }
  return result;
}
uint32_t __nv_byte_perm(uint32_t low, uint32_t high, uint32_t selector) {
  return __softwarp_nvvm_prmt(low, high, selector & 0x7777);
}

// The position of the offset-th set bit, counting from `base` upwards (or downwards, for a negative offset).
uint32_t __softwarp_nvvm_fns(uint32_t mask, uint32_t base, int32_t offset) {
  constexpr uint32_t kNotFound = ~0U;
  if (offset == 0) return base < 32 && (mask >> base & 1) ? base : kNotFound;
  uint32_t remaining = __nv_abs(offset);
  for (uint32_t position = base; position < 32; position += offset > 0 ? 1 : -1) {
    remaining -= mask >> position & 1;
    if (remaining == 0) return position;
  }
  return kNotFound;
}

}  // extern "C"
