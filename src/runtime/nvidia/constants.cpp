#include "runtime/nvidia/constants.h"

#include <algorithm>

namespace softwarp::runtime::nvidia {

void Constants::add(const char* start, size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (bytes != 0) banks_.emplace(start, Bank{bytes});
  any_ = !banks_.empty();
}

void Constants::remove(const char* start) {
  const std::lock_guard lock(mutex_);
  banks_.erase(start);
  any_ = !banks_.empty();
}

void Constants::addMirror(const char* start, void* mirror) {
  const std::lock_guard lock(mutex_);
  Bank& bank = banks_.at(start);
  for (const auto& [stream, write] : bank.lastWrites) write->await();
  bank.lastWrites.clear();
  gpu_.write(mirror, start, bank.bytes);
  bank.mirrors.push_back(static_cast<char*>(mirror));
}

void Constants::writeThrough(const void* address, size_t bytes, cu::Stream stream) {
  if (!any_) return;
  const std::lock_guard lock(mutex_);
  const auto below = banks_.lower_bound(static_cast<const char*>(address));
  if (below == banks_.end() || !AddressRange(below->first, below->second.bytes).contains(address)) return;
  Bank& bank = below->second;
  const size_t offset = bytes == kAnywhere ? 0 : static_cast<const char*>(address) - below->first;
  for (char* mirror : bank.mirrors) {
    gpu_.check(
        driver.memcpyAsync(mirror + offset, below->first + offset, std::min(bytes, bank.bytes - offset), stream));
  }
  std::erase_if(bank.lastWrites, [&](const auto& write) { return write.first != stream && write.second->reached(); });
  (bank.lastWrites[stream] = std::make_unique<GpuMarker>(gpu_, false))->record(stream);
}

}  // namespace softwarp::runtime::nvidia
