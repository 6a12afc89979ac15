// What allocations, copies and memsets answer to doubtful arguments.
#include <cstdio>

#define TRY(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__device__ int table[4];
int notASymbol[4];

int main() {
  alignas(4096) static char host[8192], other[8192];
  char *device, *second, *pinned, *managed, *scratch = host;
  size_t size;
  unsigned flags = 99;
  cudaMalloc(&device, 1000);
  cudaMalloc(&second, 1000);
  cudaHostAlloc(&pinned, 1000, cudaHostAllocPortable);
  cudaMallocManaged(&managed, 1000);

  TRY(cudaMalloc((void **)nullptr, 4));
  TRY(cudaMalloc(&scratch, 0));
  printf("null %d\n", scratch == nullptr);
  TRY(cudaMalloc(&scratch, ~(size_t)0));
  TRY(cudaMallocHost(&scratch, 0));
  TRY(cudaHostAlloc(&scratch, 4, 64));
  TRY(cudaMallocManaged(&scratch, 0));
  TRY(cudaMallocManaged(&scratch, 4, 0));
  TRY(cudaMallocPitch(&scratch, &size, 0, 0));
  TRY(cudaFree(device + 4));
  TRY(cudaFree(pinned));
  TRY(cudaFreeHost(device));
  TRY(cudaFreeHost(host));
  TRY(cudaFreeHost(nullptr));
  TRY(cudaFreeAsync(host, 0));

  TRY(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(nullptr, host, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(device, nullptr, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(nullptr, device, 4, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpy(device, host, 1001, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(host, device + 1, 1000, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpy(pinned + 999, device, 2, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpy(other, host, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(other, host, 4, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpy(other, host, 4, cudaMemcpyDeviceToDevice));
  TRY(cudaMemcpy(other, host, 4, cudaMemcpyDefault));
  TRY(cudaMemcpy(host, device, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(device, host, 4, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpy(device, host, 4, cudaMemcpyDeviceToDevice));
  TRY(cudaMemcpy(host, device, 4, cudaMemcpyDeviceToDevice));
  TRY(cudaMemcpy(device, second, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(device, second, 4, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpy(device, host, 4, cudaMemcpyHostToHost));
  TRY(cudaMemcpy(pinned, host, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(pinned, device, 4, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(device, pinned, 4, cudaMemcpyDeviceToDevice));
  TRY(cudaMemcpy(managed, host, 4, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpy2D(device, 100, host, 100, 100, 11, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy2D(device, 4, host, 4, 100, 1, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy2D(device, 4, host, 4, 100, 0, cudaMemcpyHostToDevice));
  TRY(cudaMemset(host, 0, 4));
  TRY(cudaMemset(nullptr, 0, 0));
  TRY(cudaMemset(device, 0, 1001));
  TRY(cudaMemset(pinned, 0, 1000));
  TRY(cudaMemset2D(device, 4, 0, 100, 2));

  TRY(cudaMemcpyToSymbol(notASymbol, host, 4));
  TRY(cudaMemcpyToSymbol(table, host, 17));
  TRY(cudaMemcpyToSymbol(table, host, 4, 16));
  TRY(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpyToSymbol(table, device, 4, 0, cudaMemcpyDeviceToDevice));
  TRY(cudaMemcpyFromSymbol(host, table, 4, 0, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(table, host, 4, cudaMemcpyHostToDevice));
  TRY(cudaGetSymbolSize(&size, notASymbol));
  cudaGetSymbolAddress((void **)&scratch, table);
  TRY(cudaFree(scratch));

  TRY(cudaHostGetDevicePointer(&scratch, host, 0));
  TRY(cudaHostGetDevicePointer(&scratch, pinned + 8, 0));
  TRY(cudaHostGetFlags(&flags, pinned));
  printf("flags %u\n", flags);
  TRY(cudaHostGetFlags(&flags, host));
  TRY(cudaHostRegister(host, 0, 0));
  TRY(cudaHostRegister(host, 4096, 0));
  TRY(cudaHostRegister(host + 100, 100, 0));
  TRY(cudaHostUnregister(other));
  TRY(cudaHostUnregister(host));

  cudaMemLocation here = {cudaMemLocationTypeDevice, 0}, nowhere = {cudaMemLocationTypeDevice, 999};
  TRY(cudaMemPrefetchAsync(managed, 1000, here, 0));
  TRY(cudaMemPrefetchAsync(managed, 1000, nowhere, 0));
  TRY(cudaMemPrefetchAsync(device, 1000, here, 0));
  TRY(cudaMemAdvise(managed, 1000, cudaMemAdviseSetReadMostly, here));
  TRY(cudaMemAdvise(device, 1000, cudaMemAdviseSetReadMostly, here));
  TRY(cudaStreamAttachMemAsync(0, managed, 0, cudaMemAttachHost));
  TRY(cudaStreamAttachMemAsync(0, device, 0, cudaMemAttachHost));
  TRY(cudaFree(second));
  TRY(cudaFree(second));
  TRY(cudaDeviceSynchronize());
}
