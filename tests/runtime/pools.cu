// Memory pools keep their settings and accounts, and memory outlives its pool.
// RUN: swcc %s -o %t && %t
#include <cassert>
#include <cstdint>

static uint64_t attribute(cudaMemPool_t pool, cudaMemPoolAttr which) {
  uint64_t value = 0;
  assert(cudaMemPoolGetAttribute(pool, which, &value) == cudaSuccess);
  return value;
}

int main() {
  cudaMemPool_t standard, own, current;
  cudaMemPoolProps properties = {};
  uint64_t threshold = 1 << 20, zero = 0;
  int *a, *b, *c;
  assert(cudaMemPoolCreate(&own, &properties) == cudaErrorInvalidValue);
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  assert(cudaMemPoolCreate(&own, &properties) == cudaSuccess);
  cudaDeviceGetDefaultMemPool(&standard, 0);
  cudaMemPoolSetAttribute(standard, cudaMemPoolAttrReleaseThreshold, &threshold);
  assert(attribute(standard, cudaMemPoolAttrReleaseThreshold) == threshold);
  assert(attribute(own, cudaMemPoolReuseAllowOpportunistic) == 1);
  assert(cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemCurrent, &zero) == cudaErrorInvalidValue);
  assert(cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemHigh, &threshold) == cudaErrorInvalidValue);

  cudaMallocAsync(&a, 4096, 0);
  cudaMallocFromPoolAsync(&b, 8192, own, 0);
  cudaDeviceSetMemPool(0, own);
  cudaMallocAsync(&c, 1024, 0);
  cudaFreeAsync(b, 0);
  assert(attribute(standard, cudaMemPoolAttrUsedMemCurrent) == 4096);
  assert(attribute(own, cudaMemPoolAttrUsedMemCurrent) == 1024 && attribute(own, cudaMemPoolAttrUsedMemHigh) == 9216);
  cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemHigh, &zero);
  assert(attribute(own, cudaMemPoolAttrUsedMemHigh) == 1024);

  assert(cudaMemPoolDestroy(standard) == cudaErrorInvalidValue && cudaMemPoolDestroy(own) == cudaSuccess);
  cudaDeviceGetMemPool(&current, 0);
  assert(current == standard && cudaMemset(c, 1, 1024) == cudaSuccess && cudaFreeAsync(c, 0) == cudaSuccess);
}
