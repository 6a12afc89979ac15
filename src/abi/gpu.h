// What a variant for an NVIDIA GPU and the runtime agree on.
//
// Each variant is a PTX module with one kernel. A program's variables exist once, in a buffer that the runtime lays out
// as ProgramInfo says. A function's address is its number in ProgramInfo::functionHandles.
#pragma once

#include <cstdint>

namespace softwarp::abi {

// The module has these only if its kernel needs them.
inline constexpr const char* kGlobalsSymbol = "softwarp_globals";      // must hold the address of that buffer
inline constexpr const char* kConstantsSymbol = "softwarp_constants";  // must mirror its first `constantBytes`

}  // namespace softwarp::abi

// For the device library; the kernel compiler defines them.
extern "C" {

// The pointer that the runtime passes after the kernel's own arguments if VariantInfo::takesLaunchState.
void* __softwarp_launch_state();

// The calling thread's own, and 0 when the kernel starts.
uint16_t* __softwarp_thread_status();
}
