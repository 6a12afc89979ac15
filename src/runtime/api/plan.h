// A graph as it was at one time, ready to be launched.
#pragma once

#include <map>
#include <unordered_map>

#include "runtime/api/operations.h"

namespace softwarp::runtime::api {

struct Condition {
  std::shared_ptr<GraphMemory> value;
  std::optional<unsigned> initial;
  bool hasNode = false;
};

struct Plan {
  struct Step {
    cudaGraphNode_t node;
    Operation operation;
    std::vector<size_t> dependencies = {};  // earlier steps
    std::vector<Plan> bodies = {};
    bool isEnabled = true;

    size_t branch = 0;
    std::vector<size_t> awaited = {};  // the dependencies that the order of its branch does not satisfy
    bool isAwaited = false;
  };

  std::vector<Step> steps;  // in an order that obeys the edges
  std::unordered_map<cudaGraphNode_t, size_t> positions;

  // Those of its bodies too.
  std::vector<Condition> conditions;
  std::vector<std::shared_ptr<void>> userObjects;

  // For each branch, a stream on each device that it runs on, made on first use. Copies of the plan share them.
  using Branch = std::map<const Context*, std::shared_ptr<Stream>>;
  std::shared_ptr<std::vector<Branch>> branches;

  // Whether any step, here or in a body, belongs to that device or has run there.
  bool uses(const Context& context) const;

  // Divides the steps into chains that can run side by side.
  void findBranches();

  // Puts the steps after the stream's earlier work and before its later work. The call is on the stream's device.
  void run(Call& call, Stream& stream) const;
};

}  // namespace softwarp::runtime::api
