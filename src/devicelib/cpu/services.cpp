// The C library's part in kernels, clocks, and the grid barrier.

#include "devicelib/cpu/services.h"

#include <cstddef>

#include "devicelib/device.h"

namespace softwarp::devicelib {
namespace {

constexpr uint32_t kLongestSleep = 1'000'000;

}  // namespace

void failAccess() { services().fault(block(), abi::Fault::IllegalAddress); }

extern "C" {

int vprintf(const char* format, const char* arguments) { return services().print(block(), format, arguments); }

void __assertfail(const char* condition, const char* file, unsigned line, const char* function, size_t /*charSize*/) {
  services().failAssertion(block(), threadInBlock(), condition, file, line, function);
  __builtin_unreachable();
}

void* malloc(size_t bytes) { return services().allocate(block(), bytes); }
void free(void* memory) { services().release(block(), memory); }

void __cxa_pure_virtual() { __builtin_trap(); }
void __cxa_deleted_virtual() { __builtin_trap(); }

// The device's clock rate is 1 GHz.
uint64_t __softwarp_nvvm_read_ptx_sreg_clock64() { return services().nanoseconds(); }
uint32_t __softwarp_nvvm_read_ptx_sreg_clock() { return services().nanoseconds(); }
uint64_t __softwarp_nvvm_read_ptx_sreg_globaltimer() { return services().nanoseconds(); }

uint32_t __softwarp_nvvm_read_ptx_sreg_smid() { return block()->processor; }
uint32_t __softwarp_nvvm_read_ptx_sreg_nsmid() { return block()->processorCount; }

// A GPU's threads sleep side by side, and PTX allows a sleep of no length. So one thread sleeps for its whole block.
void __softwarp_nvvm_nanosleep(uint32_t nanoseconds) {
  if (threadInBlock() != 0) return;
  const uint64_t end = services().nanoseconds() + (nanoseconds < kLongestSleep ? nanoseconds : kLongestSleep);
  while (services().nanoseconds() < end) {
  }
}

int __softwarp_grid_is_cooperative() { return block()->gridArrivals != nullptr; }

// The count only rises, so each barrier ends at the next multiple of the number of blocks.
void __softwarp_grid_sync() {
  uint64_t* arrivals = block()->gridArrivals;
  if (arrivals == nullptr) __builtin_trap();
  barrier(0);
  if (threadInBlock() == 0) {
    const abi::Dim3& grid = block()->gridSize;
    const uint64_t blocks = uint64_t{grid.x} * grid.y * grid.z;
    const uint64_t end = (__atomic_fetch_add(arrivals, 1, __ATOMIC_SEQ_CST) / blocks + 1) * blocks;
    while (__atomic_load_n(arrivals, __ATOMIC_ACQUIRE) < end) {
    }
  }
  barrier(0);
}

}  // extern "C"

}  // namespace softwarp::devicelib
