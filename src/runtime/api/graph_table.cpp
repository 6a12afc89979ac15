#include "runtime/api/graph_table.h"

#include <algorithm>
#include <queue>
#include <unordered_set>

namespace softwarp::runtime::api {

cudaGraph_t GraphTable::clone(cudaGraph_t original) {
  const NodeList& originals = graph(original).nodes;
  const cudaGraph_t copy = create();
  std::unordered_map<cudaGraphNode_t, cudaGraphNode_t> twins;
  for (const cudaGraphNode_t handle : originals) twins[handle] = addNode(copy, {}, node(handle).operation);
  for (const auto& [handle, twin] : twins) {
    node(twin).original = handle;
    for (const cudaGraphNode_t before : node(handle).dependencies) node(twin).dependencies.push_back(twins.at(before));
  }
  return copy;
}

void GraphTable::destroy(cudaGraph_t handle) {
  for (const cudaGraphNode_t member : graph(handle).nodes) release(member);
  graphs_.remove(handle);
}

cudaGraphNode_t GraphTable::addNode(cudaGraph_t handle, std::span<const cudaGraphNode_t> dependencies,
                                    Operation operation) {
  Graph& holder = graph(handle);
  for (const cudaGraphNode_t before : dependencies) nodeIn(handle, before);
  require(std::unordered_set(dependencies.begin(), dependencies.end()).size() == dependencies.size());
  if (auto* child = std::get_if<ChildOperation>(&operation)) {
    child->parameters = clone(child->parameters);
    graph(child->parameters).isOwned = true;
  }
  return holder.nodes.emplace_back(
      nodes_.add({handle, std::move(operation), {dependencies.begin(), dependencies.end()}}));
}

void GraphTable::removeNode(cudaGraphNode_t handle) {
  NodeList& members = graph(node(handle).graph).nodes;
  std::erase(members, handle);
  for (const cudaGraphNode_t member : members) std::erase(node(member).dependencies, handle);
  release(handle);
}

Node& GraphTable::nodeIn(cudaGraph_t graph, cudaGraphNode_t handle) {
  Node& found = node(handle);
  require(found.graph == graph);
  return found;
}

void GraphTable::release(cudaGraphNode_t handle) {
  if (const auto* child = std::get_if<ChildOperation>(&node(handle).operation)) destroy(child->parameters);
  nodes_.remove(handle);
}

// Of the nodes that are ready, the oldest goes first, so a captured graph runs in the order of its calls.
Plan GraphTable::plan(cudaGraph_t handle) {
  const NodeList& members = graph(handle).nodes;
  std::unordered_map<cudaGraphNode_t, std::vector<size_t>> dependents;
  std::vector<size_t> missing;
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> ready;
  for (size_t age = 0; age < members.size(); ++age) {
    const NodeList& dependencies = node(members[age]).dependencies;
    for (const cudaGraphNode_t before : dependencies) dependents[before].push_back(age);
    if (missing.emplace_back(dependencies.size()) == 0) ready.push(age);
  }

  Plan result;
  while (!ready.empty()) {
    const cudaGraphNode_t next = members[ready.top()];
    ready.pop();
    Plan::Step step = {next, node(next).operation, {}};
    for (const cudaGraphNode_t before : node(next).dependencies) step.dependencies.push_back(result.positions[before]);
    if (const auto* child = std::get_if<ChildOperation>(&step.operation)) step.children = plan(child->parameters).steps;
    result.positions[next] = result.steps.size();
    result.steps.push_back(std::move(step));
    for (const size_t age : dependents[next]) {
      if (--missing[age] == 0) ready.push(age);
    }
  }
  require(result.steps.size() == members.size(), cudaErrorInvalidValue, "the graph has a cycle");
  return result;
}

void GraphTable::clear() {
  executables.clear();
  graphs_.clear();
  nodes_.clear();
}

void requireOrdinary(const cudaGraphEdgeData* edges, size_t count) {
  if (edges == nullptr) return;
  for (const cudaGraphEdgeData& edge : std::span(edges, count)) {
    require(edge.from_port == 0 && edge.to_port == 0 && edge.type == 0, cudaErrorNotSupported);
  }
}

}  // namespace softwarp::runtime::api
