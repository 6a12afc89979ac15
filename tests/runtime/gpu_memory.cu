// The runtime reaches a GPU's memory only through the driver, and passes hints on to it.
// RUN: swcc %s %{link-stand-in} -o %t && %{stand-in} %t
#include "Inputs/on_stand_in.h"

__constant__ int table[2] = {3, 4};
texture<int> reference;
__global__ void fetch(int* value, cudaTextureObject_t object) {
  *value = table[0] + tex1Dfetch(reference, 0) + tex1Dfetch<int>(object, 0);
}

static void symbolsAndTextures(int* memory) {
  int value = 0;
  OK(cudaMemcpyFromSymbol(&value, table, sizeof value, sizeof value));
  assert(value == 4);

  cudaTextureObject_t object;
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {memory, cudaCreateChannelDesc<int>(), 64};
  const cudaTextureDesc sampling = {};
  OK(cudaCreateTextureObject(&object, &resource, &sampling, nullptr));
  OK(cudaBindTexture(nullptr, reference, memory, 64));
  fetch<<<1, 1>>>(memory, object);
  OK(cudaGetLastError());
  OK(cudaDestroyTextureObject(object));
}

// The host need not wait for the stream, and may then change the source.
static void smallCopiesAreStaged(int* memory) {
  Gate gate(nullptr);
  int value = 11;
  OK(cudaMemcpyAsync(memory, &value, sizeof value, cudaMemcpyHostToDevice));
  value = 12;
  gate.isOpen = true;
  assert(valueAt(memory) == 11);
}

static void hints() {
  int* managed;
  OK(cudaMallocManaged(&managed, 64));
  for (int place : {0, cudaCpuDeviceId}) {
    OK(cudaMemPrefetchAsync(managed, 64, place));
    assert(standInLastPrefetch() == place);
  }
  EXPECT(cudaErrorInvalidValue, cudaMemPrefetchAsync(managed, 0, 0));
  OK(cudaMemAdvise(managed, 64, cudaMemAdviseSetReadMostly, 0));
  assert(standInLastAdvice() == cudaMemAdviseSetReadMostly);
}

// Another stream gets freed memory without the driver, until the host waits for the device.
static void poolsReuseMemory() {
  int *first, *second;
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  OK(cudaMallocAsync(&first, 1024, stream));
  OK(cudaFreeAsync(first, stream));
  OK(cudaStreamSynchronize(stream));
  OK(cudaMallocAsync(&second, 1024, cudaStreamLegacy));
  assert(second == first);
  OK(cudaFreeAsync(second, cudaStreamLegacy));
  OK(cudaDeviceSynchronize());
  assert(standInGpuOf(second) == -1);
}

// A graph that repeats becomes one of the driver's, until it changes or memory is freed.
static void repeatedGraphs(int* memory) {
  int *seen, *other;
  cudaGraph_t graph;
  cudaGraphNode_t filled, copied;
  cudaGraphExec_t executable;
  const cudaMemsetParams fill = {memory, 0, 6, 1, sizeof(int), 1};
  OK(cudaMallocHost(&seen, sizeof(int)));
  OK(cudaMalloc(&other, sizeof(int)));
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddMemsetNode(&filled, graph, nullptr, 0, &fill));
  OK(cudaGraphAddMemcpyNode1D(&copied, graph, &filled, 1, seen, memory, sizeof(int), cudaMemcpyDefault));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  const auto batchedOfFive = [&](int expected) {
    const int before = standInGraphLaunchCount();
    for (int launch = 0; launch < 5; ++launch) {
      OK(cudaMemset(memory, 1, sizeof(int)));
      OK(cudaGraphLaunch(executable, nullptr));
      OK(cudaDeviceSynchronize());
      assert(*seen == expected);
    }
    return standInGraphLaunchCount() - before;
  };
  assert(batchedOfFive(0x06060606) == 2);
  assert(batchedOfFive(0x06060606) == 5);
  OK(cudaGraphNodeSetEnabled(executable, filled, 0));
  assert(batchedOfFive(0x01010101) == 2);
  OK(cudaFree(other));
  setenv("STAND_IN_FAIL", "cuGraphInstantiate=2", 1);
  assert(batchedOfFive(0x01010101) == 0);
}

int main() {
  int* memory;
  OK(cudaMalloc(&memory, 64));
  symbolsAndTextures(memory);
  smallCopiesAreStaged(memory);
  hints();
  poolsReuseMemory();
  repeatedGraphs(memory);
}
