// Memory pools. All draw on the device's one allocator, so a pool is its settings and an account of its use.
#pragma once

#include <driver_types.h>

#include <array>

#include "runtime/api/handles.h"

namespace softwarp::runtime::api {

struct Pool {
  std::array<int, 3> reusePolicies = {1, 1, 1};
  uint64_t releaseThreshold = 0;
  uint64_t used = 0;
  uint64_t mostUsed = 0;
  uint64_t mostReserved = 0;
};

struct Pools {
  Handles<cudaMemPool_t, Pool, cudaErrorInvalidValue> all;
  cudaMemPool_t standard = all.add({});
  cudaMemPool_t current = standard;

  void charge(cudaMemPool_t handle, size_t bytes);
  void refund(cudaMemPool_t handle, size_t bytes);  // the pool may be gone
};

void checkPoolProperties(const cudaMemPoolProps& properties);

}  // namespace softwarp::runtime::api
