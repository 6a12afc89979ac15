// Stops the program, with the line and the reason, when a CUDA call fails.
#pragma once

#include <cstdio>
#include <cstdlib>

#define CHECK(call) checkStatus((call), __FILE__, __LINE__)

inline void checkStatus(cudaError_t status, const char* file, int line) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(status));
  exit(EXIT_FAILURE);
}

// The last line of each example, and its exit status.
inline int verdict(bool correct) {
  puts(correct ? "Result verified" : "WRONG RESULT");
  return correct ? EXIT_SUCCESS : EXIT_FAILURE;
}
