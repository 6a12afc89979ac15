// Branches of a graph run side by side, and every edge of a tangled graph holds.
#include "../graph_support.h"

__global__ void meet(int* arrived, int count) {
  atomicAdd(arrived, 1);
  spinUntil([&] { return *(volatile int*)arrived >= count; });
}

__global__ void combine(unsigned* values, int self, int a, int b) {
  values[self] += values[a] * 3 + values[b] * 5 + self;
}

int main() {
  int* arrived = zeros<int>(1);
  const cudaGraph_t pair = newGraph(), outer = newGraph();
  for (int i = 0; i < 2; i++) addKernel(pair, {}, meet, arrived, 2);
  cudaGraphLaunch(instantiate(pair), 0);
  show("two roots", arrived, 1);

  cudaGraphNode_t clear;
  const cudaMemsetParams zero = {arrived, 0, 0, 4, 1, 1};
  cudaGraphAddMemsetNode(&clear, outer, nullptr, 0, &zero);
  for (int i = 0; i < 3; i++) addKernel(outer, {clear}, meet, arrived, 3);
  const cudaGraphExec_t fork = instantiate(outer);
  for (int i = 0; i < 3; i++) cudaGraphLaunch(fork, 0);
  show("fork", arrived, 1);

  // More roots than a device has queues. The last value stays zero.
  constexpr int kRoots = 50, kNodes = 300;
  unsigned* values = zeros<unsigned>(kNodes + 1);
  const cudaGraph_t tangle = newGraph();
  std::vector<cudaGraphNode_t> nodes;
  for (int i = 0; i < kRoots; i++) nodes.push_back(addKernel(tangle, {}, combine, values, i, kNodes, kNodes));
  for (int i = kRoots; i < kNodes; i++) {
    const int a = i - 1 - i * 7 % 23, b = i - 24 - i * 11 % 26;
    nodes.push_back(addKernel(tangle, {nodes[a], nodes[b]}, combine, values, i, a, b));
  }
  const cudaGraphExec_t executable = instantiate(tangle);
  for (int i = 0; i < 20; i++) cudaGraphLaunch(executable, 0);
  show("tangle", values, kNodes);
}
