#include "runtime/nvidia/launch_states.h"

#include <algorithm>
#include <bit>
#include <iterator>

namespace softwarp::runtime::nvidia {
namespace {

// No child starts before its parent has ended, so more are pending than the program's limit reckons with.
constexpr size_t kFewestRecords = 64 * kKiB;
constexpr size_t kMostRecords = 4 * kMiB;
constexpr size_t kParameterBytesPerRecord = 256;

struct Head {
  abi::LaunchState state;
  uint64_t gridArrivals = 0;
};

}  // namespace

void LaunchStates::reserve(Area& area, size_t bytes) {
  if (bytes <= area.bytes) return;
  release(area);
  area = {environment_.takeScratch(bytes), bytes};
}

void LaunchStates::release(Area& area) {
  if (area.memory == nullptr) return;
  auto unused = std::make_unique<GpuMarker>(environment_.gpu, false);
  unused->record(stream_);
  environment_.returnScratch(area.memory, area.bytes, std::move(unused));
  area = {};
}

void LaunchStates::release() {
  for (Area* area : {&head_, &records_, &kernels_}) release(*area);
}

void LaunchStates::makeRoomForChildren(const GpuModule& module, abi::LaunchState& state) {
  state.recordCapacity = std::clamp<size_t>(environment_.pendingLaunchLimit, kFewestRecords, kMostRecords);
  state.parameterCapacity = state.recordCapacity * kParameterBytesPerRecord;
  const size_t recordsOffset = state.parameterCapacity + abi::kMaxArgumentBytes;
  reserve(records_, recordsOffset + (state.recordCapacity * sizeof(abi::ChildRecord)));
  state.parameters = records_.memory;
  state.records = reinterpret_cast<abi::ChildRecord*>(records_.memory + recordsOffset);

  std::vector<abi::ChildKernel> kernels;
  for (const std::shared_ptr<GpuKernel>& kernel : module.kernels()) {
    kernels.push_back({module.handleOf(*kernel), kernel->info().maxBlockThreads,
                       static_cast<uint32_t>(kernel->maxDynamicSharedBytes())});
  }
  const size_t bytes = kernels.size() * sizeof(abi::ChildKernel);
  reserve(kernels_, std::bit_ceil(bytes));
  environment_.gpu.check(driver.memcpyAsync(kernels_.memory, kernels.data(), bytes, stream_));
  state.kernels = reinterpret_cast<const abi::ChildKernel*>(kernels_.memory);
  state.kernelCount = kernels.size();
}

void* LaunchStates::prepare(const GpuModule& module, bool isCooperative, bool hasChildren) {
  reserve(head_, sizeof(Head));
  Head head = {};
  head.state.facts = environment_.facts();
  if (isCooperative) head.state.gridArrivals = reinterpret_cast<uint64_t*>(head_.memory + offsetof(Head, gridArrivals));
  if (hasChildren) makeRoomForChildren(module, head.state);
  if (hasChildren || head.state != written_) {
    environment_.gpu.check(driver.memcpyAsync(head_.memory, &head, sizeof head, stream_));
    written_ = head.state;
  }
  return head_.memory;
}

std::vector<Child> LaunchStates::takeChildren() {
  const auto read = [&](void* to, const void* from, size_t bytes) {
    if (bytes == 0) return;
    environment_.gpu.check(driver.memcpyAsync(to, from, bytes, stream_));
    environment_.gpu.check(driver.streamSynchronize(stream_));
  };
  // A copy to pageable memory would keep other threads' copies waiting for as long as the parent runs.
  environment_.gpu.check(driver.streamSynchronize(stream_));
  abi::LaunchState state = {};
  read(&state, head_.memory, sizeof state);
  std::vector<abi::ChildRecord> records(std::min(state.recordCount, written_.recordCapacity));
  read(records.data(), written_.records, records.size() * sizeof(abi::ChildRecord));
  std::string parameters(std::min(state.parameterBytes + abi::kParameterAlignment, written_.parameterCapacity), 0);
  read(parameters.data(), written_.parameters, parameters.size());

  std::vector<Child> children;
  std::vector<Child> tails;
  for (const abi::ChildRecord& record : records) {
    Child& child = (record.isTail ? tails : children).emplace_back(record);
    if (record.kind == abi::ChildRecord::Kind::Launch && record.bytes != 0) {
      child.arguments = parameters.substr(static_cast<const char*>(record.from) - written_.parameters, record.bytes);
    }
  }
  std::ranges::move(tails, std::back_inserter(children));
  return children;
}

}  // namespace softwarp::runtime::nvidia
