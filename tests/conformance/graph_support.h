// Building and running graphs, for the programs that include this file.
#pragma once

#include "support.h"

inline cudaGraph_t newGraph() {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  return graph;
}

inline cudaGraphNode_t addNode(cudaGraph_t graph, const std::vector<cudaGraphNode_t>& after,
                               cudaGraphNodeParams& node) {
  cudaGraphNode_t added = nullptr;
  cudaGraphAddNode(&added, graph, after.data(), nullptr, after.size(), &node);
  return added;
}

// A launch of one thread.
template <class... Arguments>
cudaGraphNode_t addKernel(cudaGraph_t graph, const std::vector<cudaGraphNode_t>& after, void (*kernel)(Arguments...),
                          Arguments... arguments) {
  void* addresses[] = {&arguments...};
  cudaGraphNodeParams node = {cudaGraphNodeTypeKernel};
  node.kernel.func = (void*)kernel;
  node.kernel.gridDim = node.kernel.blockDim = dim3(1);
  node.kernel.kernelParams = addresses;
  return addNode(graph, after, node);
}

inline cudaGraphExec_t instantiate(cudaGraph_t graph) {
  cudaGraphExec_t executable = nullptr;
  cudaGraphInstantiate(&executable, graph, 0);
  return executable;
}

#define SHOW(...) printf("%s: %d\n", #__VA_ARGS__, (int)(__VA_ARGS__)), cudaGetLastError()
