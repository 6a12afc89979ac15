// The accounts of graphs' memory, and the reuse of addresses within a graph.
#include "../graph_support.h"

constexpr size_t kBytes = 64 << 20;

static void accounts(const char* name) {
  printf("%s:", name);
  for (int attribute = 0; attribute < 4; attribute++) {
    unsigned long long bytes = 1;
    cudaDeviceGetGraphMemAttribute(0, (cudaGraphMemAttributeType)attribute, &bytes);
    printf(" %llu", bytes >> 20);
  }
  printf("\n");
}

static cudaGraphNode_t addAllocation(cudaGraph_t graph, const std::vector<cudaGraphNode_t>& after, void*& pointer) {
  cudaGraphNodeParams node = {cudaGraphNodeTypeMemAlloc};
  node.alloc.poolProps.allocType = cudaMemAllocationTypePinned;
  node.alloc.poolProps.location.type = cudaMemLocationTypeDevice;
  node.alloc.bytesize = kBytes;
  const cudaGraphNode_t added = addNode(graph, after, node);
  pointer = node.alloc.dptr;
  return added;
}

int main() {
  void *first, *second, *read;
  const cudaGraph_t graph = newGraph();
  const cudaGraphNode_t allocation = addAllocation(graph, {}, first);
  cudaGraphNodeParams release = {cudaGraphNodeTypeMemFree};
  release.free.dptr = first;
  const cudaGraphNode_t freeing = addNode(graph, {allocation}, release);
  addAllocation(graph, {freeing}, second);
  SHOW(first == second);
  cudaMemAllocNodeParams parameters;
  cudaGraphMemAllocNodeGetParams(allocation, &parameters);
  cudaGraphMemFreeNodeGetParams(freeing, &read);
  SHOW(parameters.bytesize == kBytes && parameters.dptr == first && read == first);

  const cudaGraphExec_t executable = instantiate(graph);
  accounts("instantiated");
  cudaGraphLaunch(executable, 0);
  cudaDeviceSynchronize();
  accounts("launched");
  cudaDeviceGraphMemTrim(0);
  accounts("trimmed while allocated");
  SHOW(cudaFree(second));
  accounts("freed");
  cudaDeviceGraphMemTrim(0);
  accounts("trimmed");
  unsigned long long zero = 0, one = 1;
  SHOW(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &one));
  SHOW(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &zero));
  SHOW(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &zero));
  accounts("one mark reset");
}
