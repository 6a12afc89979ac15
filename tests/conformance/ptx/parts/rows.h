// Runs a kernel that fills rows of one word a thread, and prints each row's first words and a hash.
#include <cstdio>
#include <initializer_list>
#include <vector>

inline unsigned *deviceWords(int count) {
  std::vector<unsigned> host(count);
  for (int i = 0; i < count; i++) host[i] = (i + 1) * 2654435761u;
  unsigned *device;
  cudaMalloc(&device, 4 * count);
  cudaMemcpy(device, host.data(), 4 * count, cudaMemcpyHostToDevice);
  return device;
}

const int Threads = 64;
#define OUTPUT(value) (out[threadIdx.x] = (value), out += Threads)

inline void runAndPrint(void (*kernel)(unsigned *scratch, unsigned *out), std::initializer_list<const char *> names) {
  unsigned *out = deviceWords(Threads * names.size()), row[Threads];
  kernel<<<1, Threads>>>(deviceWords(1024), out);
  for (const char *name : names) {
    cudaMemcpy(row, out, sizeof row, cudaMemcpyDeviceToHost);
    out += Threads;
    unsigned hash = 0;
    for (unsigned word : row) hash = (hash ^ hash >> 15 ^ word) * 16777619u + 1;
    printf("%-20s %08x %08x %08x %08x %08x hash %08x\n", name, row[0], row[1], row[5], row[18], row[63], hash);
  }
  printf("error %d\n", (int)cudaGetLastError());
}
