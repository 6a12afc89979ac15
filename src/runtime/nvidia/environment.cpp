#include "runtime/nvidia/environment.h"

#include <algorithm>
#include <string>
#include <thread>

#include "runtime/nvidia/assembler.h"
#include "runtime/nvidia/devices.h"
#include "runtime/support/machine.h"

namespace softwarp::runtime::nvidia {

cu::Stream Environment::createStream(int priority) {
  cu::Stream stream = nullptr;
  gpu.check(driver.streamCreate(&stream, cudaStreamNonBlocking, priority));
  const std::lock_guard lock(mutex_);
  streams_.insert(stream);
  return stream;
}

void Environment::destroyStream(cu::Stream stream) {
  const std::lock_guard lock(mutex_);
  streams_.erase(stream);
  driver.streamDestroy(stream);
}

bool Environment::isBusy() {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(streams_,
                             [](cu::Stream stream) { return driver.streamQuery(stream) == cudaErrorNotReady; });
}

bool Environment::loadingMayHang() {
  const uint64_t launches = pollingLaunches_;
  if (launches == endedPollingLaunches_) return false;
  if (isBusy()) return true;
  endedPollingLaunches_ = launches;
  return false;
}

// Waiting in the driver would hold up the other threads' calls. But they may also keep the GPU busy for good.
void Environment::awaitPollingKernels() {
  constexpr Nanoseconds kLongestWait = 2000 * kMillisecond;
  constexpr std::chrono::microseconds kNap(100);
  const Nanoseconds end = steadyTime() + kLongestWait;
  while (loadingMayHang() && steadyTime() < end) std::this_thread::sleep_for(kNap);
}

const abi::DeviceFacts* Environment::facts() {
  const std::lock_guard lock(mutex_);
  if (facts_ != nullptr) return facts_;
  const auto facts = std::make_unique<abi::DeviceFacts>();
  facts->ordinal = gpu.ordinal;
  facts->deviceCount = discover().count;
  for (int index = 0; index < abi::DeviceFacts::kAttributes; ++index) {
    facts->attributes[index] = attributeOf(gpu.properties, static_cast<cudaDeviceAttr>(index)).value_or(-1);
  }
  std::string texts;
  std::map<const char*, uint32_t> offsets;
  const auto place = [&](const char* text) {
    const auto [entry, isNew] = offsets.emplace(text, sizeof *facts + texts.size());
    if (isNew) texts.append(text).push_back(0);
    return entry->second;
  };
  for (int status = 0; status <= abi::DeviceFacts::kUnknownStatus; ++status) {
    const ErrorText text = describe(static_cast<cudaError_t>(status));
    facts->errorNames[status] = place(text.name);
    facts->errorDescriptions[status] = place(text.description);
  }
  char* memory = gpu.allocateForGood(sizeof *facts + texts.size());
  gpu.write(memory, facts.get(), sizeof *facts);
  gpu.write(memory + sizeof *facts, texts.data(), texts.size());
  return facts_ = reinterpret_cast<const abi::DeviceFacts*>(memory);
}

char* Environment::takeScratch(size_t bytes) {
  const std::lock_guard lock(mutex_);
  const auto spare = std::ranges::find_if(
      spareScratch_, [&](const Scratch& scratch) { return scratch.bytes == bytes && scratch.unused->reached(); });
  if (spare == spareScratch_.end()) return gpu.allocateForGood(bytes);
  char* const memory = spare->memory;
  spareScratch_.erase(spare);
  return memory;
}

void Environment::returnScratch(char* memory, size_t bytes, std::unique_ptr<GpuMarker> unused) {
  const std::lock_guard lock(mutex_);
  spareScratch_.push_back({memory, bytes, std::move(unused)});
}

void Environment::reset() {
  const auto paused = pauseAssembler();
  const std::lock_guard lock(mutex_);
  streams_.clear();
  spareScratch_.clear();
  facts_ = nullptr;
  pendingLaunchLimit = kDefaultPendingLaunches;
  gpu.reset();
}

}  // namespace softwarp::runtime::nvidia
