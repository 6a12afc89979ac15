// nvcc's __nv_atomic built-ins, which take a memory order and a scope, as Clang's.
#pragma once

enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD = __MEMORY_SCOPE_SINGLE,
  __NV_THREAD_SCOPE_BLOCK = __MEMORY_SCOPE_WRKGRP,
  __NV_THREAD_SCOPE_CLUSTER = __MEMORY_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_DEVICE = __MEMORY_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM = __MEMORY_SCOPE_SYSTEM
};

// The scope may be left out, so the default goes after the arguments and the first few are taken.
#define __SOFTWARP_TAKE2(name, a, b, ...) __scoped_atomic_##name(a, b)
#define __SOFTWARP_TAKE3(name, a, b, c, ...) __scoped_atomic_##name(a, b, c)
#define __SOFTWARP_TAKE4(name, a, b, c, d, ...) __scoped_atomic_##name(a, b, c, d)
#define __SOFTWARP_TAKE5(name, a, b, c, d, e, ...) __scoped_atomic_##name(a, b, c, d, e)
#define __SOFTWARP_TAKE7(name, a, b, c, d, e, f, g, ...) __scoped_atomic_##name(a, b, c, d, e, f, g)
#define __SOFTWARP_SCOPED(count, name, ...) __SOFTWARP_TAKE##count(name, __VA_ARGS__, __NV_THREAD_SCOPE_SYSTEM, )

#define __nv_atomic_thread_fence(...) __SOFTWARP_SCOPED(2, thread_fence, __VA_ARGS__)
#define __nv_atomic_load_n(...) __SOFTWARP_SCOPED(3, load_n, __VA_ARGS__)
#define __nv_atomic_load(...) __SOFTWARP_SCOPED(4, load, __VA_ARGS__)
#define __nv_atomic_store_n(...) __SOFTWARP_SCOPED(4, store_n, __VA_ARGS__)
#define __nv_atomic_store(...) __SOFTWARP_SCOPED(4, store, __VA_ARGS__)
#define __nv_atomic_exchange_n(...) __SOFTWARP_SCOPED(4, exchange_n, __VA_ARGS__)
#define __nv_atomic_exchange(...) __SOFTWARP_SCOPED(5, exchange, __VA_ARGS__)
#define __nv_atomic_compare_exchange_n(...) __SOFTWARP_SCOPED(7, compare_exchange_n, __VA_ARGS__)
#define __nv_atomic_compare_exchange(...) __SOFTWARP_SCOPED(7, compare_exchange, __VA_ARGS__)
#define __nv_atomic_fetch_add(...) __SOFTWARP_SCOPED(4, fetch_add, __VA_ARGS__)
#define __nv_atomic_fetch_sub(...) __SOFTWARP_SCOPED(4, fetch_sub, __VA_ARGS__)
#define __nv_atomic_fetch_and(...) __SOFTWARP_SCOPED(4, fetch_and, __VA_ARGS__)
#define __nv_atomic_fetch_or(...) __SOFTWARP_SCOPED(4, fetch_or, __VA_ARGS__)
#define __nv_atomic_fetch_xor(...) __SOFTWARP_SCOPED(4, fetch_xor, __VA_ARGS__)
#define __nv_atomic_fetch_min(...) __SOFTWARP_SCOPED(4, fetch_min, __VA_ARGS__)
#define __nv_atomic_fetch_max(...) __SOFTWARP_SCOPED(4, fetch_max, __VA_ARGS__)
#define __nv_atomic_add(...) ((void)__nv_atomic_fetch_add(__VA_ARGS__))
#define __nv_atomic_sub(...) ((void)__nv_atomic_fetch_sub(__VA_ARGS__))
#define __nv_atomic_and(...) ((void)__nv_atomic_fetch_and(__VA_ARGS__))
#define __nv_atomic_or(...) ((void)__nv_atomic_fetch_or(__VA_ARGS__))
#define __nv_atomic_xor(...) ((void)__nv_atomic_fetch_xor(__VA_ARGS__))
#define __nv_atomic_min(...) ((void)__nv_atomic_fetch_min(__VA_ARGS__))
#define __nv_atomic_max(...) ((void)__nv_atomic_fetch_max(__VA_ARGS__))
