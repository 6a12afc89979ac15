// threadIdx and its kin are real uint3 and dim3 objects: copied, bound to references and deduced.
#include <type_traits>
#include "../report.h"

template <class T> __device__ const T &larger(const T &a, const T &b) { return a < b ? b : a; }
__device__ __noinline__ int flatten(const uint3 &index, dim3 size) { return (index.z * size.y + index.y) * size.x + index.x; }
__device__ int column(int x = threadIdx.x) { return x; }
struct Place { unsigned row = threadIdx.y; dim3 block = blockIdx; };
__device__ int kind(uint3) { return 1; }
__device__ int kind(dim3) { return 2; }
__device__ uint3 operator+(uint3 a, uint3 b) { return make_uint3(a.x + b.x, a.y + b.y, a.z + b.z); }

__global__ void use(int *out) {
  static_assert(std::is_same<decltype(threadIdx), const uint3>::value && std::is_same<decltype(gridDim), const dim3>::value, "");
  int i = flatten(blockIdx, gridDim) * 12 + flatten(threadIdx, blockDim);
  auto [x, y, z] = threadIdx;
  auto moved = threadIdx + blockIdx;
  moved.z += 5;
  out[i] = x * 100 + y * 10 + z;
  out[48 + i] = larger(threadIdx.x, blockIdx.y) * 100 + larger(warpSize, i);
  out[96 + i] = column() * 1000 + Place().row * 100 + Place().block.y * 10 + kind(threadIdx) + 2 * kind(blockDim);
  out[144 + i] = moved.x + moved.y * 10 + moved.z * 100 + (i % 2 ? threadIdx : blockIdx).y * 1000 + [] { return ::blockDim.x; }();
}

int main() {
  dim3 blockDim(3, 2, 2), gridDim(2, 2);
  int *out = zeros<int>(192);
  use<<<gridDim, blockDim>>>(out);
  showRows({"bound", "references", "defaults", "copies"}, out, 48);
}
