// __managed__ variables hold their initial values before any CUDA call, whatever their type and linkage.
#include "../report.h"

struct Settings { char tag; double gain; short steps[3]; };
union Bits { char small; int large; };

__managed__ Settings settings = {'s', 1.5, {1, 2}};
__device__ __managed__ Bits bits = {7};
__managed__ int zeroed[100000];
__managed__ int sparse[64] = {1};
static __managed__ int hidden = 11;
static __managed__ int deviceOnly = 13;
namespace outer { namespace { __managed__ float nested = 2.5f; } }
template <class T> __managed__ T perType = T(4);
__managed__ int *pointer;

__global__ void use() {
  settings.gain *= outer::nested;
  settings.steps[2] = hidden++ + deviceOnly + bits.small;
  zeroed[99999] += sparse[0] + sparse[63] + perType<int>;
  *pointer = perType<double> / 8 * 100;
}

int main() {
  printf("%c %g %d %d %d %d %g %d\n", settings.tag, settings.gain, settings.steps[1], bits.small, zeroed[5], hidden, outer::nested, perType<int>);
  pointer = &sparse[5];
  hidden += 100;
  use<<<1, 1>>>();
  cudaDeviceSynchronize();
  int copied = 0;
  cudaMemcpyFromSymbol(&copied, hidden, sizeof copied);
  printf("%g %d %d %d %d %d\n", settings.gain, settings.steps[2], zeroed[99999], hidden, copied, sparse[5]);
}
