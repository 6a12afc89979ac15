// The name and description of every error code.
#include <cstdio>
#include <cstring>

int main() {
  const char *unknown = cudaGetErrorName((cudaError_t)9999);
  printf("%s \"%s\"\n", unknown, cudaGetErrorString((cudaError_t)9999));
  for (int code = 0; code <= 10000; code++) {
    const char *name = cudaGetErrorName((cudaError_t)code);
    if (strcmp(name, unknown)) printf("%d %s \"%s\"\n", code, name, cudaGetErrorString((cudaError_t)code));
  }
}
