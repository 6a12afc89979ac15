// What may and may not happen while a stream is captured, and what becomes of the capture.
#include <thread>

#include "../support.h"

__global__ void add(int* data, int amount) { data[threadIdx.x] += amount; }

static cudaStream_t stream, other;
static cudaEvent_t event, second;

template <class Body>
static void during(const char* name, cudaStreamCaptureMode mode, Body body) {
  cudaGraph_t graph = nullptr;
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  size_t nodes = 0, edges = 0;
  cudaStreamBeginCapture(stream, mode);
  const cudaError_t result = body();
  cudaStreamIsCapturing(stream, &status);
  const cudaError_t end = cudaStreamEndCapture(stream, &graph);
  if (end == cudaSuccess) {
    cudaGraphGetNodes(graph, nullptr, &nodes);
    cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges);
    cudaGraphDestroy(graph);
  }
  printf("%s: %d status %d end %d nodes %zu edges %zu", name, result, status, end, nodes, edges);
  cudaStreamIsCapturing(stream, &status);
  printf(" then %d", status);
  cudaStreamIsCapturing(other, &status);
  printf(" %d\n", status);
  cudaGetLastError();
}

#define IN_MODE(mode, ...) during(#mode " " #__VA_ARGS__, cudaStreamCaptureMode##mode, [&] { return (__VA_ARGS__); })
#define DURING(...) IN_MODE(Global, __VA_ARGS__)
#define SHOW(...) printf("%s: %d\n", #__VA_ARGS__, __VA_ARGS__)

template <class Body>
static cudaError_t elsewhere(Body body) {
  cudaError_t result;
  std::thread([&] { result = body(); }).join();
  return result;
}

static cudaError_t link(cudaStream_t from, cudaStream_t to) {
  cudaEventRecord(event, from);
  return cudaStreamWaitEvent(to, event);
}

static cudaError_t relaxedMalloc(void** pointer) {
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  cudaThreadExchangeStreamCaptureMode(&mode);
  const cudaError_t result = cudaMalloc(pointer, 4);
  cudaThreadExchangeStreamCaptureMode(&mode);
  return result;
}

int main() {
  int *data = zeros<int>(4), host[4] = {};
  void* spare;
  float milliseconds;
  cudaGraph_t graph;
  cudaStreamCaptureStatus status;
  cudaStreamCreate(&stream);
  cudaStreamCreate(&other);
  cudaEventCreate(&event);
  cudaEventCreate(&second);
  const auto work = [&](cudaStream_t in, int threads = 4) {
    add<<<1, threads, 0, in>>>(data, 1);
    return cudaGetLastError();
  };
  work(0);
  cudaEventRecord(second, other);
  cudaDeviceSynchronize();

  DURING(cudaSuccess);
  DURING(work(stream), work(stream));
  DURING(work(stream, 2000));
  DURING(work(0));
  DURING(work(0), work(stream));
  DURING(cudaMemcpyAsync(host, data, 16, cudaMemcpyDeviceToHost, stream));
  DURING(cudaMemcpyAsync(host, data, 0, cudaMemcpyDeviceToHost, stream));
  DURING(cudaMemsetAsync(data, 0, 16, stream));
  DURING(cudaMemcpy(host, data, 16, cudaMemcpyDeviceToHost));
  DURING(cudaStreamSynchronize(stream));
  DURING(cudaStreamQuery(stream));
  DURING(cudaStreamSynchronize(other));
  DURING(cudaStreamQuery(other));
  DURING(cudaEventSynchronize(second));
  DURING(cudaEventQuery(second));
  DURING(cudaDeviceSynchronize());
  DURING(cudaStreamIsCapturing(0, &status));
  DURING(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  DURING(cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t, void*) {}, nullptr, 0));
  DURING(cudaLaunchHostFunc(stream, [](void*) {}, nullptr));
  DURING(cudaMalloc(&spare, 4));
  DURING(cudaMallocHost(&spare, 4));
  DURING(relaxedMalloc(&spare));
  DURING(cudaFree(spare));
  DURING(cudaMallocAsync(&spare, 4, stream), cudaFreeAsync(spare, stream));
  DURING(elsewhere([&] { return cudaMalloc(&spare, 4); }));
  IN_MODE(ThreadLocal, elsewhere([&] { return cudaMalloc(&spare, 4); }));
  IN_MODE(ThreadLocal, cudaMalloc(&spare, 4));
  IN_MODE(Relaxed, cudaMalloc(&spare, 4));
  IN_MODE(Relaxed, cudaStreamSynchronize(other));
  IN_MODE(Relaxed, cudaDeviceSynchronize());
  DURING(cudaStreamWaitEvent(stream, second));
  DURING(cudaStreamWaitEvent(stream, second, cudaEventWaitExternal));
  DURING(cudaEventRecordWithFlags(second, stream, cudaEventRecordExternal));
  DURING(cudaEventRecord(event, stream), cudaEventQuery(event));
  DURING(cudaEventRecord(event, stream), cudaEventSynchronize(event));
  DURING(work(stream), link(stream, other), work(other), work(stream), link(other, stream), work(stream));
  DURING(work(stream), link(stream, other), work(other), link(other, stream), work(stream));
  DURING(work(stream), link(stream, other));
  DURING(link(stream, 0));
  SHOW(cudaEventQuery(event));
  SHOW(cudaEventElapsedTime(&milliseconds, event, event));
  SHOW(cudaStreamWaitEvent(other, event));
  SHOW(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamEndCapture(stream, &graph));
  DURING(link(stream, other), work(other));
  DURING(link(stream, other), cudaStreamEndCapture(other, &graph));
  DURING(cudaStreamBeginCapture(other, cudaStreamCaptureModeGlobal), link(stream, other));
  SHOW(cudaStreamEndCapture(other, &graph));
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  DURING(work(0));
  DURING(cudaMemcpy(host, data, 16, cudaMemcpyDeviceToHost));
  DURING(elsewhere([&] { return cudaStreamEndCapture(stream, &graph); }));
  show("data", data, 4);
}
