// A graph gives the same result each time it is launched, with other nodes between its kernels, and after updates.
#include <cstdio>

__constant__ unsigned factor = 3;

__global__ void mix(unsigned *state, char small, unsigned term) {
  extern __shared__ unsigned scratch[];
  scratch[threadIdx.x] = state[threadIdx.x];
  __syncthreads();
  state[threadIdx.x] = scratch[blockDim.x - 1 - threadIdx.x] * factor + small + term + threadIdx.x;
}

__global__ void add(unsigned *values, unsigned count, unsigned term) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] += term + i + gridDim.x;
}

// Nothing but kernels, with very many short blocks.
void replayLargeGrids(cudaStream_t stream) {
  constexpr unsigned kBlocks = 100003, kCount = kBlocks * 32 - 5;
  static unsigned host[kCount];
  unsigned *values;
  cudaMalloc(&values, sizeof host);
  cudaMemsetAsync(values, 0, sizeof host, stream);
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for (unsigned step = 0; step < 5; ++step) add<<<kBlocks, 32, 0, stream>>>(values, kCount, step);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&executable, graph);
  for (int round = 0; round < 8; ++round) cudaGraphLaunch(executable, stream), cudaStreamSynchronize(stream);
  const cudaError_t status = cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  unsigned hash = 0;
  for (const unsigned value : host) hash = hash * 31 + value;
  printf("large grids %x, %s\n", hash, cudaGetErrorName(status));
}

void count(void *calls) { ++*(int *)calls; }

int main() {
  unsigned *state, host[4];
  int calls = 0;
  cudaMalloc(&state, sizeof host);
  cudaMemset(state, 0, sizeof host);
  cudaDeviceSynchronize();
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraphExec_t executable = nullptr;
  for (unsigned version = 0; version < 4; ++version) {
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    for (unsigned step = 0; step < 9; ++step) {
      mix<<<1, 3 + version % 2, sizeof host, stream>>>(state, 1, step == 4 ? version / 2 : step);
      if (step == 2) cudaMemsetAsync(state, 1, 1, stream);
      if (step == 6) cudaLaunchHostFunc(stream, count, &calls);
    }
    cudaStreamEndCapture(stream, &graph);
    cudaGraphExecUpdateResultInfo info;
    if (executable == nullptr) cudaGraphInstantiate(&executable, graph);
    cudaGraphExecUpdate(executable, graph, &info);
    for (unsigned round = 0; round < 6; ++round) {
      const unsigned odd = 2 * round + 5;
      if (round == 4) cudaMemcpyToSymbol(factor, &odd, sizeof odd);
      cudaGraphLaunch(executable, stream);
      cudaStreamSynchronize(stream);
    }
    const cudaError_t status = cudaMemcpy(host, state, sizeof host, cudaMemcpyDeviceToHost);
    printf("%x %x %x %x, %d calls, %s\n", host[0], host[1], host[2], host[3], calls, cudaGetErrorName(status));
  }
  replayLargeGrids(stream);
}
