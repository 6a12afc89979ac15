// RUN: swcc %s -o %t.exe && %t.exe
// RUN: %{image} && %{opt} --block 256 --until cut-regions | FileCheck %s

// The region that resumes the first of the loops ends after a few of them, or code would grow with their square.
// CHECK-LABEL: define void @softwarp.region.2(
// CHECK-COUNT-3: cmpxchg
// CHECK-NOT: cmpxchg
// CHECK-LABEL: define void @softwarp.region.3(

constexpr int kCounters = 12;
constexpr int kThreads = 256;

// Threads take their turns from the last to the first, so nearly all are parked and resumed.
__global__ void countDown(int* turns, int* out) {
  const int turn = kThreads - 1 - threadIdx.x;
  int sum = out[threadIdx.x];
  __syncthreads();
#pragma unroll
  for (int counter = 0; counter < kCounters; ++counter) {
    while (atomicCAS(turns + counter, turn, turn + 1) != turn) {
    }
    sum += turn * counter;
  }
  out[threadIdx.x] = sum + __shfl_xor_sync(~0U, turn, 1);
}

int main() {
  int* turns = nullptr;
  cudaMallocManaged(&turns, (kCounters + kThreads) * sizeof *turns);
  cudaMemset(turns, 0, (kCounters + kThreads) * sizeof *turns);
  int* out = turns + kCounters;
  countDown<<<1, kThreads>>>(turns, out);
  bool right = cudaDeviceSynchronize() == cudaSuccess;
  for (int counter = 0; counter < kCounters; ++counter) right &= turns[counter] == kThreads;
  for (int turn = 0; turn < kThreads; ++turn)
    right &= out[kThreads - 1 - turn] == (turn * kCounters * (kCounters - 1) / 2) + (turn ^ 1);
  return right ? 0 : 1;
}
