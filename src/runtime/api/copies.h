// What the calls that copy have in common.
#pragma once

#include "runtime/api/context.h"

namespace softwarp::runtime::api {

struct Order {
  cudaStream_t stream;
  bool isAsync;
};

inline constexpr Order kBlocking = {nullptr, false};
constexpr Order in(cudaStream_t stream) { return {stream, true}; }

void submitCopy(Call& call, const Copy& copy, cudaMemcpyKind kind, Order order);

// An array is on the device's side of a copy.
void checkArrayDirection(cudaArray_const_t to, cudaArray_const_t from, cudaMemcpyKind kind);

// The same copy, as a node of a graph describes it.
cudaMemcpy3DParms parametersOf(const Copy& copy, cudaMemcpyKind kind);

}  // namespace softwarp::runtime::api
