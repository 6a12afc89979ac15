// NVTX does no harm, sharing is refused, and `texture` is a free name in a program with no texture references.
// RUN: swcc %s -o %t && %t
#include <cuda_gl_interop.h>
#include <nvToolsExt.h>
#include <nvtx3/nvToolsExtCudaRt.h>

#include <cassert>

struct texture {
  cudaGraphicsResource* resource;
};

int main() {
  nvtxEventAttributes_t event = {NVTX_VERSION, NVTX_EVENT_ATTRIB_STRUCT_SIZE};
  event.message.ascii = "range";
  nvtxRangePushEx(&event);
  nvtxNameCudaStreamA(cudaStreamPerThread, "stream");
  assert(nvtxRangePop() == NVTX_NO_PUSH_POP_TRACKING && cudaGetLastError() == cudaSuccess);

  texture shared;
  cudaIpcMemHandle_t handle;
  assert(cudaGraphicsMapResources(1, &shared.resource) == cudaErrorNotSupported);
  assert(cudaIpcGetMemHandle(&handle, nullptr) == cudaErrorNotSupported && cudaGetLastError() == cudaErrorNotSupported);
}
