// What conditional nodes, general parameters and captures refuse.
#include "../graph_support.h"

__global__ void add(int* data, int amount) { *data += amount; }

static cudaGraphNode_t node;

static cudaError_t addConditional(cudaGraph_t graph, cudaGraphConditionalHandle handle, int type, unsigned size,
                                  cudaGraph_t* body = nullptr) {
  cudaGraphNodeParams parameters = {cudaGraphNodeTypeConditional};
  parameters.conditional.handle = handle;
  parameters.conditional.type = (cudaGraphConditionalNodeType)type;
  parameters.conditional.size = size;
  const cudaError_t status = cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &parameters);
  if (body) *body = parameters.conditional.phGraph_out[0];
  return status;
}

static void conditions(int* data) {
  cudaGraph_t graph = newGraph(), body, copy;
  cudaGraphExec_t executable, second;
  cudaGraphConditionalHandle handle;
  SHOW(cudaGraphConditionalHandleCreate(&handle, graph, 0, 2));
  SHOW(cudaGraphConditionalHandleCreate(&handle, graph, 1, cudaGraphCondAssignDefault));
  SHOW(cudaGraphInstantiate(&executable, graph, 0));
  graph = newGraph();
  cudaGraphConditionalHandleCreate(&handle, graph, 1, cudaGraphCondAssignDefault);
  SHOW(addConditional(graph, handle, cudaGraphCondTypeIf, 0));
  SHOW(addConditional(graph, handle, cudaGraphCondTypeIf, 3));
  SHOW(addConditional(graph, handle, cudaGraphCondTypeWhile, 2));
  SHOW(addConditional(graph, handle, cudaGraphCondTypeIf, 1, &body));
  cudaGraphNodeType type;
  cudaGraphNodeGetType(node, &type);
  SHOW(type);
  addKernel(body, {}, add, data, 1);
  SHOW(cudaGraphClone(&copy, graph));
  SHOW(cudaGraphAddChildGraphNode(&node, newGraph(), nullptr, 0, graph));
  SHOW(cudaGraphInstantiate(&executable, graph, 0));
  SHOW(cudaGraphInstantiate(&second, graph, 0));
  cudaGraphLaunch(executable, 0);
  show("by default", data, 1);
  cudaGraphExecDestroy(executable);
  SHOW(cudaGraphInstantiate(&second, graph, 0));
  SHOW(addConditional(graph, handle, cudaGraphCondTypeIf, 1));
  const cudaHostNodeParams host = {[](void*) {}, nullptr};
  SHOW(cudaGraphAddHostNode(&node, body, nullptr, 0, &host));
}

static void parameters(int* data) {
  const cudaGraph_t graph = newGraph(), inner = newGraph(), other = newGraph();
  cudaGraphNodeParams fill = {cudaGraphNodeTypeMemset}, child = {cudaGraphNodeTypeGraph};
  cudaGraphNodeParams record = {cudaGraphNodeTypeEventRecord};
  fill.memset.dst = data;
  fill.memset.value = 1;
  fill.memset.elementSize = 4;
  fill.memset.width = fill.memset.height = 1;
  addKernel(inner, {}, add, data, 16);
  addKernel(other, {}, add, data, 32);
  child.graph.graph = inner;
  cudaEventCreate(&record.eventRecord.event);
  const cudaGraphNode_t filling = addNode(graph, {}, fill), nested = addNode(graph, {filling}, child);
  const cudaGraphNode_t recording = addNode(graph, {nested}, record);
  fill.memset.value = 2;
  SHOW(cudaGraphNodeSetParams(filling, &fill));
  SHOW(cudaGraphNodeSetParams(recording, &fill));
  const cudaGraphExec_t executable = instantiate(graph);
  cudaGraphLaunch(executable, 0);
  show("general", data, 1);
  cudaEvent_t event;
  cudaGraphEventRecordNodeGetEvent(recording, &event);
  SHOW(event == record.eventRecord.event);
  cudaEventCreate(&event);
  fill.memset.value = 3;
  SHOW(cudaGraphExecNodeSetParams(executable, filling, &fill));
  SHOW(cudaGraphExecChildGraphNodeSetParams(executable, nested, other));
  SHOW(cudaGraphExecEventRecordNodeSetEvent(executable, recording, event));
  cudaGraphLaunch(executable, 0);
  show("changed", data, 1);
  float time;
  SHOW(cudaEventElapsedTime(&time, event, event));
}

static void capturedLaunch(int* data) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t graph = newGraph();
  addKernel(graph, {}, add, data, 256);
  const cudaGraphExec_t executable = instantiate(graph);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  SHOW(cudaGraphLaunch(executable, stream));
  SHOW(cudaStreamEndCapture(stream, &graph));
  if (graph) cudaGraphLaunch(instantiate(graph), stream);
  show("captured launch", data, 1);
}

int main() {
  int* data = zeros<int>(1);
  conditions(data);
  parameters(data);
  capturedLaunch(data);
}
