// Shuffles, votes, matches and reductions within a warp.
#pragma once

__SOFTWARP_DEVICE unsigned __activemask() { return __nvvm_activemask(); }

__SOFTWARP_DEVICE unsigned __ballot_sync(unsigned __mask, int __predicate) {
  return __nvvm_vote_ballot_sync(__mask, __predicate);
}
__SOFTWARP_DEVICE int __all_sync(unsigned __mask, int __predicate) { return __nvvm_vote_all_sync(__mask, __predicate); }
__SOFTWARP_DEVICE int __any_sync(unsigned __mask, int __predicate) { return __nvvm_vote_any_sync(__mask, __predicate); }
__SOFTWARP_DEVICE int __uni_sync(unsigned __mask, int __predicate) { return __nvvm_vote_uni_sync(__mask, __predicate); }

// The last operand of PTX's shfl holds the lane bits that a segment shares, and the lane that bounds the source.
#define __SOFTWARP_SHUFFLE32(name, mode, Lane, bound, T, type)                                     \
  __SOFTWARP_DEVICE T name(unsigned __mask, T __value, Lane __lane, int __width = 32) {            \
    return __nvvm_shfl_sync_##mode##_##type(__mask, __value, __lane, (32 - __width) << 8 | bound); \
  }

#define __SOFTWARP_SHUFFLE64(name, Lane, T)                                                  \
  __SOFTWARP_DEVICE T name(unsigned __mask, T __value, Lane __lane, int __width = 32) {      \
    const unsigned long long __bits = __builtin_bit_cast(unsigned long long, __value);       \
    const unsigned long long __low = name(__mask, unsigned(__bits), __lane, __width);        \
    const unsigned long long __high = name(__mask, unsigned(__bits >> 32), __lane, __width); \
    return __builtin_bit_cast(T, __high << 32 | __low);                                      \
  }

// The forms without a mask are templates so that an old program's own overloads, such as for double, win.
#define __SOFTWARP_SHUFFLES(name, mode, Lane, bound)                                                                   \
  __SOFTWARP_SHUFFLE32(name##_sync, mode, Lane, bound, int, i32)                                                       \
  __SOFTWARP_SHUFFLE32(name##_sync, mode, Lane, bound, unsigned, i32)                                                  \
  __SOFTWARP_SHUFFLE32(name##_sync, mode, Lane, bound, float, f32)                                                     \
  __SOFTWARP_SHUFFLE64(name##_sync, Lane, long)                                                                        \
  __SOFTWARP_SHUFFLE64(name##_sync, Lane, unsigned long)                                                               \
  __SOFTWARP_SHUFFLE64(name##_sync, Lane, long long)                                                                   \
  __SOFTWARP_SHUFFLE64(name##_sync, Lane, unsigned long long)                                                          \
  __SOFTWARP_SHUFFLE64(name##_sync, Lane, double)                                                                      \
  template <class T>                                                                                                   \
  __SOFTWARP_DEVICE auto name(T __value, Lane __lane, int __width = 32) -> decltype(name##_sync(0, __value, __lane)) { \
    return name##_sync(__activemask(), __value, __lane, __width);                                                      \
  }

__SOFTWARP_SHUFFLES(__shfl, idx, int, 31)
__SOFTWARP_SHUFFLES(__shfl_up, up, unsigned, 0)
__SOFTWARP_SHUFFLES(__shfl_down, down, unsigned, 31)
__SOFTWARP_SHUFFLES(__shfl_xor, bfly, int, 31)

__SOFTWARP_DEVICE unsigned __ballot(int __predicate) { return __ballot_sync(__activemask(), __predicate); }
__SOFTWARP_DEVICE int __all(int __predicate) { return __all_sync(__activemask(), __predicate); }
__SOFTWARP_DEVICE int __any(int __predicate) { return __any_sync(__activemask(), __predicate); }

#define __SOFTWARP_MATCHES(T, Bits, type)                                                           \
  __SOFTWARP_DEVICE unsigned __match_any_sync(unsigned __mask, T __value) {                         \
    return __nvvm_match_any_sync_##type(__mask, __builtin_bit_cast(Bits, __value));                 \
  }                                                                                                 \
  __SOFTWARP_DEVICE unsigned __match_all_sync(unsigned __mask, T __value, int* __predicate) {       \
    return __nvvm_match_all_sync_##type##p(__mask, __builtin_bit_cast(Bits, __value), __predicate); \
  }

__SOFTWARP_MATCHES(int, int, i32)
__SOFTWARP_MATCHES(unsigned, int, i32)
__SOFTWARP_MATCHES(float, int, i32)
__SOFTWARP_MATCHES(long, long, i64)
__SOFTWARP_MATCHES(unsigned long, long, i64)
__SOFTWARP_MATCHES(long long, long, i64)
__SOFTWARP_MATCHES(unsigned long long, long, i64)
__SOFTWARP_MATCHES(double, long, i64)

#define __SOFTWARP_REDUCE(name, T, operation)                              \
  __SOFTWARP_DEVICE T __reduce_##name##_sync(unsigned __mask, T __value) { \
    return __nvvm_redux_sync_##operation(__value, __mask);                 \
  }

__SOFTWARP_REDUCE(add, int, add)
__SOFTWARP_REDUCE(min, int, min)
__SOFTWARP_REDUCE(max, int, max)
__SOFTWARP_REDUCE(add, unsigned, add)
__SOFTWARP_REDUCE(min, unsigned, umin)
__SOFTWARP_REDUCE(max, unsigned, umax)
__SOFTWARP_REDUCE(and, unsigned, and)
__SOFTWARP_REDUCE(or, unsigned, or)
__SOFTWARP_REDUCE(xor, unsigned, xor)

#undef __SOFTWARP_REDUCE
#undef __SOFTWARP_MATCHES
#undef __SOFTWARP_SHUFFLES
#undef __SOFTWARP_SHUFFLE64
#undef __SOFTWARP_SHUFFLE32
