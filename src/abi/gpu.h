// What a variant for an NVIDIA GPU and the runtime agree on.
//
// Each variant is a PTX module with one kernel. A program's variables exist once, in a buffer that the runtime lays out
// as ProgramInfo says. A function's address is its number in ProgramInfo::functionHandles.
//
// If VariantInfo::blocksTogether is more than 1, the runtime divides gridDim.x by that, rounding up, and passes the
// program's gridDim.x as a last argument.
#pragma once

#include <cstdint>

#include "abi/execution.h"

namespace softwarp::abi {

// The module has these only if its kernel needs them.
inline constexpr const char* kGlobalsSymbol = "softwarp_globals";      // must hold the address of that buffer
inline constexpr const char* kConstantsSymbol = "softwarp_constants";  // must mirror its first `constantBytes`

// What the runtime API inside kernels may be asked.
struct DeviceFacts {
  static constexpr int kAttributes = 160;
  static constexpr int kUnknownStatus = 1000;  // stands for all that are not below it

  int32_t ordinal;
  int32_t deviceCount;
  int32_t attributes[kAttributes];          // -1 for an unknown one
  uint32_t errorNames[kUnknownStatus + 1];  // offsets of texts from the start of this struct
  uint32_t errorDescriptions[kUnknownStatus + 1];
};

inline constexpr uint64_t kMaxArgumentBytes = 32768;

// A child's arguments are aligned to this, and have their size just before them.
inline constexpr uint64_t kParameterAlignment = 64;

struct ChildKernel {
  const void* handle;
  uint32_t maxBlockThreads;
  uint32_t maxSharedBytes;
};

// A launch, copy or fill that a kernel asks for. The host starts it once that kernel has ended.
struct ChildRecord {
  enum class Kind : uint8_t { Launch, Copy, Fill };

  Kind kind;
  bool isTail = false;
  uint32_t operand = 0;  // which of LaunchState::kernels, or a fill's value
  void* to = nullptr;
  const void* from = nullptr;  // for a launch, its arguments in LaunchState::parameters
  uint64_t bytes = 0;
  Dim3 grid = {};
  Dim3 block = {};
  uint32_t sharedBytes = 0;
};

struct LaunchState {
  const DeviceFacts* facts;
  uint64_t* gridArrivals;  // as Block::gridArrivals

  // If VariantInfo::hasChildren. The counts may overshoot the capacities.
  const ChildKernel* kernels;
  uint64_t kernelCount;
  ChildRecord* records;
  uint64_t recordCapacity;
  uint64_t recordCount;
  char* parameters;  // followed by kMaxArgumentBytes, for the launches that find no room
  uint64_t parameterCapacity;
  uint64_t parameterBytes;

  friend bool operator==(const LaunchState&, const LaunchState&) = default;
};

}  // namespace softwarp::abi

// For the device library; the kernel compiler defines them.
extern "C" {

// The pointer that the runtime passes after the kernel's own arguments if VariantInfo::takesLaunchState.
softwarp::abi::LaunchState* __softwarp_launch_state();

// The calling thread's own, and 0 when the kernel starts.
uint16_t* __softwarp_thread_status();
}
