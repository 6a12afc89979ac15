// RUN: %{image} && %{opt} --kernel product --block 16,16 --hot | FileCheck %s --check-prefix PRODUCT
// RUN: %{opt} --kernel tree --block 256 | FileCheck %s --check-prefix TREE
// RUN: %{opt} --kernel chase --block 256 | FileCheck %s --check-prefix CHASE

// Eight rows advance together, and share the one load of `b`.
// PRODUCT: widths: 128{{$}}
// PRODUCT: gathers: 0
// PRODUCT: load <16 x float>
// PRODUCT-NOT: load <16 x float>
// PRODUCT-COUNT-8: @llvm.fma.v16f32
__global__ void product(const float* a, const float* b, float* c, int n) {
  const int row = threadIdx.y;
  const int column = threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[(row * n) + k] * b[(k * n) + column];
  c[(row * n) + column] = sum;
}

// The whole block is one chunk, so the mask is a constant.
// TREE: widths: 256,256
// TREE: load <4 x i32>
// TREE-NOT: icmp {{.*}}<16 x i32>
__global__ void tree(int* out) {
  __shared__ int partial[256];
  if (threadIdx.x < 4) partial[threadIdx.x] += partial[threadIdx.x + 4];
  __syncthreads();
  if (threadIdx.x == 0) *out = partial[0];
}

// CHASE: widths: 1{{$}}
__global__ void chase(const int* next, int* out) {
  int node = threadIdx.x;
  while (next[node] >= 0) node = next[node];
  out[threadIdx.x] = node;
}
