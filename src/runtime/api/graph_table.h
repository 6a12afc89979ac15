// The graphs of a device, their nodes, and the executable graphs made from them.
#pragma once

#include <span>

#include "runtime/api/handles.h"
#include "runtime/api/operations.h"

namespace softwarp::runtime::api {

using NodeList = std::vector<cudaGraphNode_t>;

struct Node {
  cudaGraph_t graph;
  Operation operation;
  NodeList dependencies;
  cudaGraphNode_t original = nullptr;  // in a clone
};

struct Graph {
  NodeList nodes;        // oldest first
  bool isOwned = false;  // by a child graph node, or by a capture that goes on
};

// A graph as it was at one time, with its nodes in an order that obeys the edges.
struct Plan {
  struct Step {
    cudaGraphNode_t node;
    Operation operation;
    std::vector<size_t> dependencies;  // earlier steps
    std::vector<Step> children = {};
    bool isEnabled = true;
  };

  std::vector<Step> steps;
  std::unordered_map<cudaGraphNode_t, size_t> positions;
};

struct Executable {
  Plan plan;
  bool freesOnLaunch;
  std::shared_ptr<Marker> lastLaunch = {};
};

class GraphTable {
 public:
  cudaGraph_t create() { return graphs_.add({}); }
  cudaGraph_t clone(cudaGraph_t original);
  void destroy(cudaGraph_t handle);
  Graph& graph(cudaGraph_t handle) { return graphs_.at(handle); }

  cudaGraphNode_t addNode(cudaGraph_t handle, std::span<const cudaGraphNode_t> dependencies, Operation operation);
  void removeNode(cudaGraphNode_t handle);
  Node& node(cudaGraphNode_t handle) { return nodes_.at(handle); }
  Node& nodeIn(cudaGraph_t graph, cudaGraphNode_t handle);

  // Throws if the graph has a cycle.
  Plan plan(cudaGraph_t handle);

  void clear();

  Handles<cudaGraphExec_t, std::shared_ptr<Executable>, cudaErrorInvalidValue> executables;

 private:
  void release(cudaGraphNode_t handle);

  Handles<cudaGraph_t, Graph, cudaErrorInvalidValue> graphs_;
  Handles<cudaGraphNode_t, Node, cudaErrorInvalidValue> nodes_;
};

template <class T>
std::span<const T> listOf(const T* items, size_t count) {
  require(items != nullptr || count == 0);
  return {items, count};
}

void requireOrdinary(const cudaGraphEdgeData* edges, size_t count);

}  // namespace softwarp::runtime::api
