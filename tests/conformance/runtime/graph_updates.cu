// Every kind of node, and changes to graphs and to executable graphs.
#include "../support.h"

__global__ void affine(int* data, int factor, int offset) { data[threadIdx.x] = data[threadIdx.x] * factor + offset; }
__global__ void accumulate(int* to, const int* from) { to[threadIdx.x] += from[threadIdx.x]; }

#define SHOW(...) printf("%s: %d\n", #__VA_ARGS__, __VA_ARGS__), cudaGetLastError()

static cudaStream_t stream;
static int* data;

template <class Body>
static cudaGraph_t captured(Body body) {
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  body();
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

static cudaGraphExec_t instantiate(cudaGraph_t graph) {
  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0);
  return executable;
}

static void run(const char* name, cudaGraphExec_t executable) {
  cudaGraphLaunch(executable, stream);
  show(name, data, 8);
}

static void update(const char* name, cudaGraphExec_t executable, cudaGraph_t graph) {
  cudaGraphExecUpdateResultInfo info;
  const cudaError_t status = cudaGraphExecUpdate(executable, graph, &info);
  printf("%s: %d result %d\n", name, status, info.result);
  cudaGetLastError();
  run(name, executable);
}

static void explicitNodes() {
  int factor = 2, offset = 1, *pinned;
  cudaMallocHost(&pinned, 32);
  void* arguments[] = {&data, &factor, &offset};
  cudaKernelNodeParams kernel = {(void*)affine, dim3(1), dim3(8), 0, arguments, nullptr};
  cudaMemsetParams words = {data, 16, 0x01020304, 4, 3, 2}, halves = {data + 3, 0, 0x0506, 2, 1, 1};
  cudaHostNodeParams report = {[](void* values) { printf("host sees %x\n", *(int*)values); }, pinned};
  cudaEvent_t event;
  cudaEventCreate(&event);
  cudaGraph_t graph, clone, outer;
  cudaGraphNode_t nodes[7], found;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&nodes[3], graph, nullptr, 0, &kernel);
  cudaGraphAddMemsetNode(&nodes[0], graph, nullptr, 0, &words);
  cudaGraphAddMemsetNode(&nodes[1], graph, nullptr, 0, &halves);
  cudaGraphAddEmptyNode(&nodes[2], graph, nodes, 2);
  cudaGraphAddDependencies(graph, &nodes[2], &nodes[3], nullptr, 1);
  cudaGraphAddMemcpyNode1D(&nodes[4], graph, &nodes[3], 1, pinned, data, 32, cudaMemcpyDeviceToHost);
  cudaGraphAddHostNode(&nodes[5], graph, &nodes[4], 1, &report);
  cudaGraphAddEventRecordNode(&nodes[6], graph, &nodes[5], 1, event);
  for (cudaGraphNode_t node : nodes) {
    cudaGraphNodeType type;
    size_t before, after;
    cudaGraphNodeGetType(node, &type);
    cudaGraphNodeGetDependencies(node, nullptr, nullptr, &before);
    cudaGraphNodeGetDependentNodes(node, nullptr, nullptr, &after);
    printf("type %d after %zu before %zu\n", type, before, after);
  }
  cudaGraphNode_t roots[4];
  size_t count = 4;
  cudaGraphGetRootNodes(graph, roots, &count);
  printf("roots %zu rest null %d\n", count, roots[3] == nullptr);

  const cudaGraphExec_t executable = instantiate(graph);
  cudaGraphLaunch(executable, stream);
  cudaEventSynchronize(event);
  show("explicit", data, 8);
  offset = 7;
  cudaGraphKernelNodeSetParams(nodes[3], &kernel);
  run("graph changed", executable);
  offset = 9;
  SHOW(cudaGraphExecKernelNodeSetParams(executable, nodes[3], &kernel));
  run("executable changed", executable);
  SHOW(cudaGraphNodeSetEnabled(executable, nodes[3], 0));
  run("disabled", executable);

  cudaGraphClone(&clone, graph);
  cudaGraphNodeFindInClone(&found, nodes[3], clone);
  cudaKernelNodeParams read;
  cudaGraphKernelNodeGetParams(found, &read);
  printf("clone's offset %d threads %u\n", *(int*)read.kernelParams[2], read.blockDim.x);
  SHOW(cudaGraphExecKernelNodeSetParams(executable, found, &kernel));
  cudaGraphNodeFindInClone(&found, nodes[6], clone);
  cudaGraphDestroyNode(found);
  cudaGraphCreate(&outer, 0);
  cudaGraphAddChildGraphNode(&found, outer, nullptr, 0, clone);
  cudaGraphDestroy(clone);
  cudaGraphAddKernelNode(&found, outer, &found, 1, &kernel);
  run("child", instantiate(outer));

  cudaGraphExec_t unused;
  SHOW(cudaGraphKernelNodeGetParams(nodes[0], &read));
  SHOW(cudaGraphAddEmptyNode(&found, outer, nodes, 1));
  SHOW(cudaGraphAddDependencies(graph, &nodes[2], &nodes[3], nullptr, 1));
  SHOW(cudaGraphRemoveDependencies(graph, &nodes[0], &nodes[3], nullptr, 1));
  SHOW(cudaGraphAddDependencies(graph, &nodes[5], &nodes[0], nullptr, 1));
  SHOW(cudaGraphInstantiate(&unused, graph, 0));
  SHOW(cudaGraphLaunch(nullptr, stream));
  SHOW(cudaGraphDestroy(nullptr));
  words.elementSize = 3;
  SHOW(cudaGraphAddMemsetNode(&found, graph, nullptr, 0, &words));
  kernel.blockDim = 2000;
  SHOW(cudaGraphAddKernelNode(&found, graph, nullptr, 0, &kernel));
}

static void updates() {
  const auto steps = [](int count, int offset) {
    return captured([=] {
      for (int i = 0; i < count; i++) affine<<<1, 8 - offset, 0, stream>>>(data, 2, offset);
    });
  };
  cudaMemset(data, 0, 32);
  const cudaGraphExec_t executable = instantiate(steps(1, 1));
  run("first", executable);
  update("arguments", executable, steps(1, 2));
  update("more nodes", executable, steps(2, 3));
  update("other type", executable, captured([] { cudaMemsetAsync(data, 0, 4, stream); }));
  update("other kernel", executable, captured([] { accumulate<<<1, 4, 0, stream>>>(data, data + 4); }));
}

static void memoryNodes() {
  int* scratch;
  const auto compute = [&] {
    cudaMallocAsync(&scratch, 32, stream);
    cudaMemsetAsync(scratch, 1, 32, stream);
    accumulate<<<1, 8, 0, stream>>>(data, scratch);
  };
  const cudaGraph_t graph = captured([&] { compute(), cudaFreeAsync(scratch, stream); });
  const cudaGraphExec_t balanced = instantiate(graph);
  cudaGraphDestroy(graph);
  for (int i = 0; i < 2; i++) run("balanced", balanced);
  const cudaGraphExec_t keeping = instantiate(captured(compute));
  run("keeping", keeping);
  SHOW(cudaGraphLaunch(keeping, stream));
  SHOW(cudaFreeAsync(scratch, stream));
  run("freed", keeping);
  cudaGraphExecDestroy(keeping);
  show("kept", scratch, 8);
  SHOW(cudaFree(scratch));
}

int main() {
  cudaStreamCreate(&stream);
  data = zeros<int>(8);
  explicitNodes();
  updates();
  memoryNodes();
}
