// Device arrays, their printing and bounded waits, for the programs that include this file.
#pragma once

#include <cstdio>
#include <vector>

template <class T>
T* zeros(int n) {
  T* device;
  cudaMalloc(&device, n * sizeof(T));
  cudaMemset(device, 0, n * sizeof(T));
  return device;
}

template <class T>
T* upload(const std::vector<T>& host) {
  T* device = zeros<T>(host.size());
  cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}

template <class T>
std::vector<T> download(const T* device, int n) {
  std::vector<T> host(n);
  cudaMemcpy(host.data(), device, n * sizeof(T), cudaMemcpyDeviceToHost);
  return host;
}

// Prints the first values of a device array of integers in hexadecimal, its last, and a hash of all.
template <class T>
void show(const char* name, const T* device, int n) {
  const std::vector<T> host = download(device, n);
  const unsigned long long bits = ~0ull >> (64 - 8 * sizeof(T));
  unsigned long long hash = 14695981039346656037ull;
  for (T value : host) hash = (hash ^ (hash >> 32) ^ (value & bits)) * 1099511628211ull;
  printf("%s:", name);
  for (int i = 0; i < n && i < 8; i++) printf(" %llx", host[i] & bits);
  printf(" last %llx hash %08x error %d\n", host[n - 1] & bits, unsigned(hash ^ (hash >> 32)), (int)cudaGetLastError());
}

// Runs `launch` on a zeroed array of n words and prints the array.
template <class T = unsigned, class Launch>
void showResult(const char* name, int n, Launch launch) {
  T* out = zeros<T>(n);
  launch(out);
  show(name, out, n);
  cudaFree(out);
}

// Spins until `ready()`, and traps after some seconds. Counting tries would not do: a CPU may suspend the other side.
template <class Ready>
__device__ void spinUntil(Ready ready) {
  for (const long long start = clock64(); !ready();)
    if (clock64() - start > 10000000000ll) __trap();
  __threadfence();
}
