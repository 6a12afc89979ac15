// The memory that graphs own: that of allocation nodes, and the values of conditions.
#pragma once

#include <driver_types.h>

#include <map>
#include <memory>

namespace softwarp::runtime::api {

class Call;
struct Context;

// It keeps its address while any graph names it, whether or not it counts as allocated.
struct GraphMemory {
  char* start;
  size_t bytes;
  cudaGraph_t graph;
  Context* context;
  cudaGraphNode_t freedBy = nullptr;  // until a later node of the graph takes it over
  bool isAllocated = false;
  bool isReserved = false;  // from a launch until a trim finds it free

  void noteAllocated();
  void unreserve();
};

class GraphMemories {
 public:
  std::shared_ptr<GraphMemory> create(Call& call, cudaGraph_t graph, cudaMemoryType type, size_t bytes);

  // Gives back the memory that no graph names and that is not allocated.
  void releaseUnused(Call& call);

  std::map<const void*, std::shared_ptr<GraphMemory>> all;
};

// A device's share of that memory.
struct GraphAccount {
  uint64_t reserved = 0;
  uint64_t mostUsed = 0;
  uint64_t mostReserved = 0;
};

}  // namespace softwarp::runtime::api
