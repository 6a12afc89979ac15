// Every way of writing constant memory reaches every block shape of every kernel, in the order of the stream.
#include <cstdio>

__constant__ int table[8] = {1, 2, 3, 4, 5, 6, 7, 8};
__constant__ int scale = 1;

__global__ void sum(int *out, int count) {
  if (threadIdx.x > 0) return;
  *out = 0;
  for (int i = 0; i < count; ++i) *out += scale * table[i];
}

__global__ void last(int *out) { *out = table[7]; }
__global__ void store(int *to, int value) { *to = value; }

int *results;
int used = 0;
cudaStream_t stream;

// Each call has a block shape that is new, and two that are not.
void look() {
  sum<<<1, 1, 0, stream>>>(results + used++, 8);
  sum<<<1, 1, 0, stream>>>(results + used++, 3);
  const int threads = used;
  sum<<<1, threads, 0, stream>>>(results + used++, 8);
  last<<<1, 1, 0, stream>>>(results + used++);
}

int main() {
  cudaMalloc(&results, 64 * sizeof(int));
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  int *address;
  cudaGetSymbolAddress((void **)&address, table);
  look();

  const int ten = 10;
  cudaMemcpyToSymbolAsync(scale, &ten, sizeof ten, 0, cudaMemcpyHostToDevice, stream);
  look();
  cudaMemsetAsync(address + 1, 0, 2 * sizeof(int), stream);
  look();
  cudaMemcpyAsync(address + 7, results, sizeof(int), cudaMemcpyDeviceToDevice, stream);
  look();
  store<<<1, 1, 0, stream>>>(address + 7, 100);
  look();

  cudaGraph_t graph;
  cudaGraphExec_t update;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemcpyToSymbolAsync(table, &ten, sizeof ten, 0, cudaMemcpyHostToDevice, stream);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&update, graph);
  cudaGraphLaunch(update, stream);
  look();

  int host[64];
  cudaStreamSynchronize(stream);
  cudaMemcpy(host, results, used * sizeof(int), cudaMemcpyDeviceToHost);
  for (int i = 0; i < used; ++i) printf("%d%c", host[i], i % 4 == 3 ? '\n' : ' ');
  printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}
