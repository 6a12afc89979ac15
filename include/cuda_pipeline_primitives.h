/* Asynchronous copies from global to shared memory. Each completes at once, so there is never anything to wait for. */
#pragma once

#ifdef __CUDA__

/* The last `zeros` of the bytes are cleared, not copied. */
__SOFTWARP_DEVICE void __pipeline_memcpy_async(void* __restrict__ __to, const void* __restrict__ __from, size_t __bytes,
                                               size_t __zeros = 0) {
  __builtin_memcpy(__to, __from, __bytes - __zeros);
  __builtin_memset(static_cast<char*>(__to) + __bytes - __zeros, 0, __zeros);
}

__SOFTWARP_DEVICE void __pipeline_commit() {}
__SOFTWARP_DEVICE void __pipeline_wait_prior(size_t) {}

#endif
