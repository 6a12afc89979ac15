// RUN: %{image} && %{opt} --kernel flat --block 256 --apart --until interiors | FileCheck %s --check-prefix SEGMENTS
// RUN: %{opt} --kernel walk --block 256 --apart | FileCheck %s --check-prefix WALK

// Row and column come from the chunk's first lane, and the chunk ends where the row does.
// SEGMENTS-LABEL: define void @softwarp.region.0.interior()
// SEGMENTS: @softwarp.chunklane.x()
// SEGMENTS: @llvm.umin
// SEGMENTS: @softwarp.save(i32 3,
__global__ void flat(float* out, const float* in, int width, int pitch) {
  const int i = (blockIdx.x * blockDim.x) + threadIdx.x;
  out[i] = in[(i / width * pitch) + (i % width)];
}

// Sixteen iterations are sixteen loads and a transposition.
// WALK-COUNT-16: load <16 x float>
// WALK: shufflevector <16 x float>
__global__ void walk(float* out, const float* in, int n) {
  const int row = threadIdx.x;
  float sum = 0;
  for (int j = 0; j < n; ++j) sum += in[(row * n) + j];
  out[row] = sum;
}
