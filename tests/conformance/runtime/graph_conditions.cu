// Conditional nodes: if, else, switch and while, nested, captured and launched before their inputs are ready.
#include "../graph_support.h"

using Handle = cudaGraphConditionalHandle;

__global__ void append(int* log, int digit) { log[0] = log[0] * 16 + digit; }
__global__ void choose(Handle handle, int* value) { cudaGraphSetConditional(handle, *value); }
__global__ void countDown(Handle handle, int* count) { cudaGraphSetConditional(handle, --*count > 0); }
__global__ void isOdd(Handle handle, int* count) { cudaGraphSetConditional(handle, *count & 1); }
__global__ void awaitHost(volatile int* flag) {
  spinUntil([&] { return *flag != 0; });
}

static cudaStream_t stream;
static int* data;  // a log and an input

static Handle handleIn(cudaGraph_t graph, unsigned value = 0) {
  Handle handle;
  cudaGraphConditionalHandleCreate(&handle, graph, value, cudaGraphCondAssignDefault);
  return handle;
}

struct Conditional {
  cudaGraphNode_t node;
  cudaGraph_t* bodies;
};

static Conditional addConditional(cudaGraph_t graph, const std::vector<cudaGraphNode_t>& after, Handle handle,
                                  cudaGraphConditionalNodeType type, unsigned size) {
  cudaGraphNodeParams node = {cudaGraphNodeTypeConditional};
  node.conditional.handle = handle;
  node.conditional.type = type;
  node.conditional.size = size;
  const cudaGraphNode_t added = addNode(graph, after, node);
  return {added, node.conditional.phGraph_out};
}

static void run(const char* name, cudaGraphExec_t executable, int inputs) {
  for (int input = 0; input < inputs; input++) {
    const int start[] = {0, input};
    cudaMemcpy(data, start, sizeof start, cudaMemcpyHostToDevice);
    cudaGraphLaunch(executable, stream);
    show(name, data, 2);
  }
}

static void choice(const char* name, cudaGraphConditionalNodeType type, int size) {
  const cudaGraph_t graph = newGraph();
  const Handle handle = handleIn(graph);
  const Conditional choice =
      addConditional(graph, {addKernel(graph, {}, choose, handle, data + 1)}, handle, type, size);
  for (int body = 0; body < size; body++) addKernel(choice.bodies[body], {}, append, data, body + 1);
  addKernel(graph, {choice.node}, append, data, 15);
  const cudaGraphExec_t executable = instantiate(graph);
  cudaGraphDestroy(graph);
  run(name, executable, size + 2);
  cudaGraphExecDestroy(executable);
}

static void nestedLoop() {
  const cudaGraph_t graph = newGraph();
  const Handle again = handleIn(graph, 1);
  const cudaGraph_t body = addConditional(graph, {}, again, cudaGraphCondTypeWhile, 1).bodies[0];
  const Handle odd = handleIn(body);
  const Conditional inner =
      addConditional(body, {addKernel(body, {}, isOdd, odd, data + 1)}, odd, cudaGraphCondTypeIf, 2);
  addKernel(inner.bodies[0], {}, append, data, 1);
  addKernel(inner.bodies[1], {}, append, data, 2);
  addKernel(body, {inner.node}, countDown, again, data + 1);
  run("nested", instantiate(graph), 5);
}

static void capturedLoop() {
  int* flag;
  cudaMallocHost(&flag, sizeof *flag);
  cudaGraph_t graph;
  cudaStreamCaptureStatus status;
  const cudaGraphNode_t* last;
  size_t count;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  awaitHost<<<1, 1, 0, stream>>>(flag);
  cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &last, nullptr, &count);
  const Handle again = handleIn(graph, 1);
  Conditional loop = addConditional(graph, {last, last + count}, again, cudaGraphCondTypeWhile, 1);
  cudaStreamUpdateCaptureDependencies(stream, &loop.node, nullptr, 1, cudaStreamSetCaptureDependencies);
  append<<<1, 1, 0, stream>>>(data, 15);
  cudaStreamEndCapture(stream, &graph);

  cudaStreamBeginCaptureToGraph(stream, loop.bodies[0], nullptr, nullptr, 0, cudaStreamCaptureModeGlobal);
  append<<<1, 1, 0, stream>>>(data, 3);
  countDown<<<1, 1, 0, stream>>>(again, data + 1);
  cudaStreamEndCapture(stream, nullptr);

  const cudaGraphExec_t executable = instantiate(graph);
  *flag = 1;
  run("captured", executable, 4);
  *flag = 0;
  cudaMemset(data, 0, 8);
  cudaGraphLaunch(executable, stream);
  printf("the launch has returned: %d\n", cudaStreamQuery(stream));
  *(volatile int*)flag = 1;
  show("released", data, 2);
}

int main() {
  cudaStreamCreate(&stream);
  data = zeros<int>(2);
  choice("if", cudaGraphCondTypeIf, 1);
  choice("else", cudaGraphCondTypeIf, 2);
  choice("switch", cudaGraphCondTypeSwitch, 3);
  nestedLoop();
  capturedLoop();
}
