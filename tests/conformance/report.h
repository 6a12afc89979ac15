// For programs that keep their data in managed memory.
#pragma once

#include <cstdio>

template <class T> static T *zeros(int n) {
  T *data;
  cudaMallocManaged(&data, n * sizeof(T));
  memset((void *)data, 0, n * sizeof(T));
  return data;
}

// Waits for the device, then prints an array's first values, its last, and a hash of all its bytes.
template <class T> static void show(const char *name, const T *data, int n) {
  cudaError_t status = cudaDeviceSynchronize();
  unsigned hash = 2166136261u;
  for (size_t i = 0; i < n * sizeof(T); i++) hash = (hash ^ ((const unsigned char *)data)[i]) * 16777619u;
  printf("%s:", name);
  for (int i = 0; i < n && i < 12; i++) printf(" %.10g", (double)data[i]);
  printf(" last %.10g hash %08x error %d\n", (double)data[n - 1], hash, (int)status);
}

// The same for each of several rows of n values.
template <class T, int Rows> static void showRows(const char *const (&names)[Rows], const T *data, int n) {
  for (int row = 0; row < Rows; row++) show(names[row], data + row * n, n);
}
