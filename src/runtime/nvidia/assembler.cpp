#include "runtime/nvidia/assembler.h"

#include <unistd.h>

#include <array>
#include <cstdlib>

#include "runtime/nvidia/libdevice.h"

namespace softwarp::runtime::nvidia {
namespace {

std::shared_mutex& assemblerMutex() {
  static std::shared_mutex& mutex = *new std::shared_mutex();
  return mutex;
}

// The thread that has called exit. Its static destructors may still launch kernels.
std::atomic<pid_t> exitingThread = 0;

void closeAssembler() {
  exitingThread = gettid();
  pauseAssembler();
}

// The driver loads its assembler late, so that library's exit handlers run before any of ours. But the main thread's
// own objects are destroyed earlier still. It need never launch a kernel itself, so it gets one when the runtime loads.
[[gnu::constructor]] void guardMainThread() {
  struct Guard {
    ~Guard() {
      if (gettid() == getpid() && owner == getpid()) closeAssembler();
    }
    pid_t owner = getpid();  // a child of fork has no other threads, and may have inherited a held lock
  };
  static thread_local const Guard kGuard;
}

}  // namespace

abi::Gpu targetOf(const Gpu& gpu) {
  return {static_cast<uint32_t>((10 * gpu.properties.major) + gpu.properties.minor),
          static_cast<uint32_t>(driver.version), libdevicePath()};
}

MachineCode assemble(Gpu& gpu, const std::string& ptx) {
  const std::shared_lock lock(assemblerMutex());
  require(exitingThread == 0 || exitingThread == gettid(), cudaErrorCudartUnloading);
  gpu.enter();

  std::array<char, 4096> log = {};
  const std::array options = {cu::JitOption::ErrorLog, cu::JitOption::ErrorLogBytes};
  std::array<void*, 2> values = {log.data(), reinterpret_cast<void*>(log.size() - 1)};
  cu::Library library = nullptr;
  const cu::Result result =
      driver.libraryLoadData(&library, ptx.c_str(), options.data(), values.data(), options.size(), nullptr, nullptr, 0);
  if (gpu.note(result) != cudaSuccess)
    fail(result, std::string("the NVIDIA driver says: ") + (log[0] != 0 ? log.data() : describe(result).description));
  return MachineCode(library);
}

std::unique_lock<std::shared_mutex> pauseAssembler() { return std::unique_lock(assemblerMutex()); }

void finishAssemblingBeforeExit() {
  static const pid_t kOwner = getpid();
  [[maybe_unused]] static const int kRegistered = std::atexit([] {
    if (kOwner == getpid()) closeAssembler();
  });
}

}  // namespace softwarp::runtime::nvidia
