// RUN: %{image} && %{opt} --kernel total --block 16 | FileCheck %s --check-prefix TOTAL
// RUN: %{opt} --kernel real --block 16 | FileCheck %s --check-prefix REAL
// RUN: %{opt} --kernel bins --block 16 | FileCheck %s --check-prefix BINS

// TOTAL: [[SUM:%[0-9]+]] = call i32 @llvm.vector.reduce.add
// TOTAL: atomicrmw add ptr %{{.*}}, i32 [[SUM]]
__global__ void total(int* sum, const int* in) { atomicAdd(sum, in[threadIdx.x]); }

// REAL: fadd float
// REAL: cmpxchg
__global__ void real(float* sum, const float* in) { atomicAdd(sum, in[threadIdx.x]); }

// BINS-NOT: atomicrmw
__global__ void bins(const unsigned char* in) {
  __shared__ int counts[256];
  atomicAdd(&counts[in[threadIdx.x]], 1);
}

// RUN: %{opt} --kernel flush --block 16 | FileCheck %s --check-prefix FLUSH
// FLUSH: icmp ne <16 x i32> %{{.*}}, zeroinitializer
// FLUSH: atomicrmw add
__global__ void flush(int* counts, const int* own) { atomicAdd(&counts[threadIdx.x], own[threadIdx.x]); }
