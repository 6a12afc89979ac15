#include "runtime/nvidia/assembler.h"

#include <unistd.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "abi/wire.h"
#include "runtime/code/code_store.h"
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

Digest keyOf(const Gpu& gpu, const std::string& ptx) {
  return digestOf(abi::encode(std::array{gpu.properties.major, gpu.properties.minor, driver.version}) + ptx);
}

}  // namespace

abi::Gpu targetOf(const Gpu& gpu) {
  return {static_cast<uint32_t>((10 * gpu.properties.major) + gpu.properties.minor),
          static_cast<uint32_t>(driver.version), libdevicePath()};
}

std::optional<std::string> cachedMachineCode(const Gpu& gpu, const std::string& ptx) {
  auto entry = codeStore().cache().load(keyOf(gpu, ptx));
  return entry ? std::optional(std::move(entry->body)) : std::nullopt;
}

std::string assemble(Gpu& gpu, const std::string& ptx) {
  const std::shared_lock lock(assemblerMutex());
  require(exitingThread == 0 || exitingThread == gettid(), cudaErrorCudartUnloading);
  gpu.enter();

  std::array<char, 4096> log = {};
  const std::array options = {cu::JitOption::ErrorLog, cu::JitOption::ErrorLogBytes};
  std::array<void*, 2> values = {log.data(), reinterpret_cast<void*>(log.size() - 1)};
  const auto check = [&](cu::Result result) {
    if (gpu.note(result) == cudaSuccess) return;
    fail(result, std::string("the NVIDIA driver says: ") + (log[0] != 0 ? log.data() : describe(result).description));
  };
  cu::Link link = nullptr;
  check(driver.linkCreate(options.size(), options.data(), values.data(), &link));
  const std::unique_ptr<cu::OpaqueLink, decltype(driver.linkDestroy)> owner(link, driver.linkDestroy);
  check(driver.linkAddData(link, cu::JitInput::Ptx, ptx.c_str(), ptx.size() + 1, "kernel", 0, nullptr, nullptr));
  void* image = nullptr;
  size_t bytes = 0;
  check(driver.linkComplete(link, &image, &bytes));

  DiskCache::Entry entry = {{static_cast<const char*>(image), bytes}, {}};
  codeStore().cache().store(keyOf(gpu, ptx), entry);
  return std::move(entry.body);
}

std::unique_lock<std::shared_mutex> pauseAssembler() { return std::unique_lock(assemblerMutex()); }

void finishAssemblingBeforeExit() {
  // The driver loads its assembler late, so that library's exit handlers run before any of ours. But the main
  // thread's own objects are destroyed earlier still.
  struct Guard {
    ~Guard() {
      if (gettid() == getpid() && owner == getpid()) closeAssembler();
    }
    pid_t owner = getpid();  // a child of fork has no other threads, and may have inherited a held lock
  };
  static thread_local const Guard kGuard;
  static const pid_t kOwner = getpid();
  [[maybe_unused]] static const int kRegistered = std::atexit([] {
    if (kOwner == getpid()) closeAssembler();
  });
}

}  // namespace softwarp::runtime::nvidia
