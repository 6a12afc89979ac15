// How the device library reaches the runtime.
#pragma once

#include "abi/execution.h"

namespace softwarp::devicelib {

inline abi::Block* block() { return __softwarp_block(); }

inline const abi::Services& services() { return *block()->services; }

// By the intrinsics' names, so that tools which read this as host code can too.
uint32_t threadX() __asm__("llvm.nvvm.read.ptx.sreg.tid.x");
uint32_t threadY() __asm__("llvm.nvvm.read.ptx.sreg.tid.y");
uint32_t threadZ() __asm__("llvm.nvvm.read.ptx.sreg.tid.z");
void barrier(uint32_t number) __asm__("llvm.nvvm.barrier.cta.sync.aligned.all");

inline uint32_t threadInBlock() { return threadX() + (block()->size.x * (threadY() + (block()->size.y * threadZ()))); }

}  // namespace softwarp::devicelib
