// Attributes of streams, launches and kernel nodes are checked, kept and inherited, and change no result.
#include "../graph_support.h"

__global__ void add(int* data, int amount) { data[threadIdx.x] += amount; }

static void print(const char* name, const cudaAccessPolicyWindow& window) {
  printf("%s: %zu %g %d %d\n", name, window.num_bytes, window.hitRatio, window.hitProp, window.missProp);
}

int main() {
  int* data = zeros<int>(1024);
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  SHOW(device.persistingL2CacheMaxSize > 0 && device.accessPolicyMaxWindowSize > 0);
  SHOW(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, device.persistingL2CacheMaxSize));
  SHOW(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 4ull * device.l2CacheSize));
  int answer;
  SHOW(cudaDeviceGetP2PAttribute(&answer, cudaDevP2PAttrAccessSupported, 0, 0));

  cudaStream_t stream, other;
  cudaStreamCreate(&stream);
  cudaStreamCreate(&other);
  cudaStreamAttrValue value = {}, read = {};
  cudaAccessPolicyWindow& window = value.accessPolicyWindow;
  const auto setWindow = [&] { return cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value); };
  const cudaAccessPolicyWindow good = {data, 4096, .5f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
  SHOW(window = good, window.hitRatio = 2, setWindow());
  SHOW(window = good, window.missProp = cudaAccessPropertyPersisting, setWindow());
  SHOW(window = good, window.num_bytes = 2ull * device.accessPolicyMaxWindowSize, setWindow());
  SHOW(window = good, setWindow());
  SHOW(cudaStreamGetAttribute(stream, cudaLaunchAttributeCooperative, &read));
  cudaStreamGetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &read);
  SHOW(read.syncPolicy);
  add<<<1, 8, 0, stream>>>(data, 1);
  value.priority = -1;
  SHOW(cudaStreamSetAttribute(stream, cudaStreamAttributePriority, &value));
  cudaStreamGetPriority(stream, &answer);
  SHOW(answer);
  SHOW(cudaStreamCopyAttributes(other, stream));
  cudaStreamGetAttribute(other, cudaStreamAttributeAccessPolicyWindow, &read);
  print("copied", read.accessPolicyWindow);

  cudaLaunchAttribute attribute = {cudaLaunchAttributeAccessPolicyWindow};
  attribute.val.accessPolicyWindow = good;
  attribute.val.accessPolicyWindow.num_bytes = 2048;
  const cudaLaunchConfig_t config = {dim3(1), dim3(8), 0, stream, &attribute, 1};
  SHOW(cudaLaunchKernelEx(&config, add, data, 2));
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  add<<<1, 8, 0, stream>>>(data, 4);
  cudaLaunchKernelEx(&config, add, data, 8);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphNode_t nodes[2];
  size_t count = 2;
  cudaGraphGetNodes(graph, nodes, &count);
  for (cudaGraphNode_t node : nodes) {
    cudaGraphKernelNodeGetAttribute(node, cudaKernelNodeAttributeAccessPolicyWindow, &read);
    print("node", read.accessPolicyWindow);
    cudaGraphKernelNodeGetAttribute(node, cudaKernelNodeAttributePriority, &read);
    SHOW(read.priority);
  }
  value.priority = -2;
  SHOW(cudaGraphKernelNodeSetAttribute(nodes[0], cudaKernelNodeAttributePriority, &value));
  SHOW(cudaGraphKernelNodeGetAttribute(nodes[0], cudaLaunchAttributeSynchronizationPolicy, &read));
  SHOW(cudaGraphKernelNodeCopyAttributes(nodes[1], nodes[0]));
  for (cudaGraphNode_t node : nodes) {
    cudaGraphKernelNodeGetAttribute(node, cudaKernelNodeAttributePriority, &read);
    SHOW(read.priority);
  }
  cudaGraphLaunch(instantiate(graph), stream);
  show("sum", data, 8);
  SHOW(cudaCtxResetPersistingL2Cache());
}
