#include "runtime/api/batches.h"

#include <bit>
#include <cstring>

#include "runtime/api/context.h"

namespace softwarp::runtime::api {
namespace {

// A batch is made at the 4th launch since the last change, and anew at the 16th, 64th and so on, since better variants
// may have arrived. So making it costs little beside the launches, however often a graph changes.
constexpr uint64_t kFirstBatchedLaunch = 4;

bool isTimeToBatch(uint64_t launches) {
  return launches >= kFirstBatchedLaunch && std::has_single_bit(launches) && std::countr_zero(launches) % 2 == 0;
}

// Empty for work that needs the runtime's attention at each launch.
struct Describer {
  using Work = std::optional<Batch::Work>;

  Call& call;

  // Neither a variable, which a device may keep copies of, nor another device's.
  bool isPlain(const void* address) const {
    const Allocation* found = call->allocations.find(address);
    return found == nullptr || (found->owner != Allocation::Owner::Module &&
                                (found->type != cudaMemoryTypeDevice || found->context == &*call));
  }

  Work operator()(const auto& /*operation*/) const { return std::nullopt; }
  Work operator()(const EmptyOperation& /*operation*/) const { return std::monostate(); }

  Work operator()(const CopyOperation& operation) const {
    const Copy& copy = operation.copy;
    return !operation.touchesPageable && isPlain(copy.to.start) && isPlain(copy.from.start) ? Work(copy) : std::nullopt;
  }

  Work operator()(const FillOperation& operation) const {
    return isPlain(operation.fill.to.start) ? Work(operation.fill) : std::nullopt;
  }

  Work operator()(const KernelOperation& operation) const {
    if (operation.context != &*call) return std::nullopt;
    const LoadedKernel& loaded = call->modules.kernel(call, operation.parameters.func);
    const auto isPlainArgument = [&](LoadedKernel::Pointer place) {
      return isPlain(place.in(operation.parameters.kernelParams));
    };
    if (loaded.kernel.info().usesTextures || !std::ranges::all_of(loaded.pointers, isPlainArgument))
      return std::nullopt;
    return launchOf(call, operation);
  }
};

std::shared_ptr<Batch> batchOf(Call& call, const Plan& plan) {
  std::vector<Batch::Step> steps;
  for (const Plan::Step& step : plan.steps) {
    const Describer::Work work = step.isEnabled ? std::visit(Describer{call}, step.operation) : Batch::Work();
    if (!work) return nullptr;
    steps.push_back({*work, step.dependencies});
  }
  return call->device.createBatch(steps);
}

}  // namespace

void BatchCache::run(Call& call, const Plan& plan, Stream& stream) {
  const Basis now = {&*call, call->allocations.removals(), registry().generation()};
  if (now != basis_) forget();
  basis_ = now;
  if (isTimeToBatch(++launches_)) batch_ = batchOf(call, plan);
  if (!batch_) return plan.run(call, stream);
  call.submit(stream, [&](Queue& queue) { batch_->submitTo(queue); });
}

}  // namespace softwarp::runtime::api
