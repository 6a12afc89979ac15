// Barriers and fences. __syncthreads is built into Clang.
#pragma once

__SOFTWARP_DEVICE int __syncthreads_count(int __predicate) { return __nvvm_bar0_popc(__predicate); }
__SOFTWARP_DEVICE int __syncthreads_and(int __predicate) { return __nvvm_bar0_and(__predicate); }
__SOFTWARP_DEVICE int __syncthreads_or(int __predicate) { return __nvvm_bar0_or(__predicate); }

__SOFTWARP_DEVICE void __syncwarp(unsigned __mask = 0xffffffff) { __nvvm_bar_warp_sync(__mask); }

__SOFTWARP_DEVICE void __barrier_sync(unsigned __id) { __nvvm_barrier_sync(__id); }
__SOFTWARP_DEVICE void __barrier_sync_count(unsigned __id, unsigned __threads) {
  __nvvm_barrier_sync_cnt(__id, __threads);
}

__SOFTWARP_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
__SOFTWARP_DEVICE void __threadfence() { __nvvm_membar_gl(); }
__SOFTWARP_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }
