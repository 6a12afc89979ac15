// The first branch of a graph runs in the stream of the launch, so a linear graph costs what its calls would. Each
// other branch has a stream of its own, which forks from that one and joins it again.

#include "runtime/api/plan.h"

#include <algorithm>
#include <array>

#include "runtime/api/context.h"

namespace softwarp::runtime::api {
namespace {

// As many as a GPU has hardware queues. Further steps take turns in these.
constexpr size_t kMaxBranches = 32;

// For each branch, the steps before this position are known to have ended.
using Progress = std::array<size_t, kMaxBranches>;

void merge(Progress& progress, const Progress& other) {
  std::ranges::transform(progress, other, progress.begin(), std::ranges::max);
}

Stream& streamOf(Context& context, const Plan& plan, size_t branch, int priority) {
  std::shared_ptr<Stream>& stream = (*plan.branches)[branch][&context];
  if (!stream || stream->attributes.priority != priority)
    stream = context.streams.makeStream(cudaStreamNonBlocking, priority);
  return *stream;
}

void waitFor(Call& call, Stream& stream, Marker& marker) {
  call.submit(stream, [&](Queue& queue) { queue.waitFor(marker); });
}

// Runs the bodies that a conditional node's value asks for, while its stream stands still.
void runConditional(Call& call, const Plan::Step& step, int priority) {
  const auto& operation = std::get<ConditionalOperation>(step.operation);
  do {
    const unsigned value = *reinterpret_cast<const unsigned*>(operation.value->start);
    const size_t chosen = operation.type == cudaGraphCondTypeSwitch ? value : value == 0 ? 1 : 0;
    if (chosen >= step.bodies.size()) return;
    Stream& stream = streamOf(*call, step.bodies[chosen], 0, priority);
    step.bodies[chosen].run(call, stream);
    call.await(stream);
  } while (operation.type == cudaGraphCondTypeWhile);
}

struct Performer {
  Call& call;
  Stream& stream;
  const Plan& plan;
  const Plan::Step& step;

  void operator()(const auto& operation) const { perform(call, stream, operation); }
  void operator()(const EmptyOperation& /*operation*/) const {}
  void operator()(const ChildOperation& /*operation*/) const { step.bodies.front().run(call, stream); }
  void operator()(const AllocateOperation& operation) const { operation.memory->noteAllocated(); }
  void operator()(const FreeOperation& operation) const { operation.memory->isAllocated = false; }

  // A kernel of another device runs in a stream there, which this one waits for.
  void operator()(const KernelOperation& operation) const {
    if (operation.context == stream.context) return perform(call, stream, operation);
    Stream& abroad = streamOf(*operation.context, plan, step.branch, stream.attributes.priority);
    waitFor(call, abroad, *stream.queue->mark(false));
    call.on(*operation.context, [&] { perform(call, abroad, operation); });
    waitFor(call, stream, *abroad.queue->mark(false));
  }

  // The step is copied, as an update must not change a launch that is under way.
  void operator()(const ConditionalOperation& /*operation*/) const {
    const auto decide = [copy = step, context = stream.context,
                         priority = stream.attributes.priority](cudaError_t fault) {
      if (fault != cudaSuccess) return;
      Call aside(*context);
      if (const auto failure = failureOf([&] { runConditional(aside, copy, priority); })) aside->stop(failure->code);
    };
    call.submit(stream, [&](Queue& queue) { queue.callAside(decide); });
  }
};

}  // namespace

void Plan::findBranches() {
  std::vector<Progress> after;  // each step
  std::vector<size_t> lasts;    // of each branch
  for (size_t index = 0; index < steps.size(); ++index) {
    Step& step = steps[index];
    Progress needed = {};
    for (const size_t before : step.dependencies) merge(needed, after[before]);

    // A branch whose last step must precede this one anyway, or else a new one.
    const auto precedes = [&](size_t last) { return last < needed[steps[last].branch]; };
    step.branch = std::ranges::find_if(lasts, precedes) - lasts.begin();
    if (step.branch == kMaxBranches) step.branch = std::ranges::min_element(lasts) - lasts.begin();
    Progress known = step.branch < lasts.size() ? after[lasts[step.branch]] : Progress{};
    for (const size_t before : step.dependencies) {
      if (before < known[steps[before].branch]) continue;
      step.awaited.push_back(before);
      steps[before].isAwaited = true;
      merge(known, after[before]);
    }
    known[step.branch] = index + 1;
    after.push_back(known);
    lasts.resize(std::max(lasts.size(), step.branch + 1));
    lasts[step.branch] = index;
  }
  branches = std::make_shared<std::vector<Branch>>(std::max<size_t>(lasts.size(), 1));
}

bool Plan::uses(const Context& context) const {
  const auto belongs = [&](const Step& step) {
    return contextOf(step.operation) == &context ||
           std::ranges::any_of(step.bodies, [&](const Plan& body) { return body.uses(context); });
  };
  return std::ranges::any_of(steps, belongs) ||
         std::ranges::any_of(*branches, [&](const Branch& branch) { return branch.contains(&context); });
}

void Plan::run(Call& call, Stream& stream) const {
  const size_t count = branches->size();
  const auto branchAt = [&](size_t branch) -> Stream& {
    return branch == 0 ? stream : streamOf(*stream.context, *this, branch, stream.attributes.priority);
  };
  std::vector<std::shared_ptr<Marker>> ends;
  if (count > 1) {
    ends.resize(steps.size());
    const std::shared_ptr<Marker> start = stream.queue->mark(false);
    for (size_t branch = 1; branch < count; ++branch) waitFor(call, branchAt(branch), *start);
  }
  for (size_t index = 0; index < steps.size(); ++index) {
    const Step& step = steps[index];
    Stream& own = branchAt(step.branch);
    for (const size_t before : step.awaited) waitFor(call, own, *ends[before]);
    if (step.isEnabled) std::visit(Performer{call, own, *this, step}, step.operation);
    if (step.isAwaited) ends[index] = own.queue->mark(false);
  }
  for (size_t branch = 1; branch < count; ++branch) waitFor(call, stream, *branchAt(branch).queue->mark(false));
}

}  // namespace softwarp::runtime::api
