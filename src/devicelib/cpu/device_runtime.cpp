// The CUDA runtime API as kernels call it. The runtime runs a block's launches and copies in the order in which they
// were made, which satisfies all of its streams and events; so those need no state.

#include <cstddef>

#include "devicelib/cpu/services.h"

namespace softwarp::devicelib {
namespace {

// Values of cudaError_t and other constants of the API.
constexpr int kSuccess = 0;
constexpr int kInvalidValue = 1;
constexpr int kMemoryAllocation = 2;
constexpr int kInvalidMemcpyDirection = 21;
constexpr int kInvalidDevice = 101;
constexpr int kDeviceToDevice = 3;
constexpr int kInferredDirection = 4;
constexpr int kRuntimeVersion = 13000;

int exchangeStatus(int status) { return services().exchangeStatus(block(), threadInBlock(), status); }

int recorded(int status) {
  if (status != kSuccess) exchangeStatus(status);
  return status;
}

template <class T>
int give(T* result, T value) {
  if (result == nullptr) return recorded(kInvalidValue);
  *result = value;
  return kSuccess;
}

}  // namespace

extern "C" {

void* cudaGetParameterBuffer(size_t /*alignment*/, size_t bytes) { return services().parameterBuffer(block(), bytes); }

int cudaLaunchDevice(void* kernel, void* parameters, abi::Dim3 grid, abi::Dim3 size, unsigned sharedBytes,
                     void* stream) {
  return recorded(services().launch(block(), kernel, parameters, grid.x, grid.y, grid.z, size.x, size.y, size.z,
                                    sharedBytes, reinterpret_cast<uint64_t>(stream)));
}

int cudaDeviceSynchronize() {
  services().awaitChildren(block());
  return kSuccess;
}

int cudaGetLastError() { return exchangeStatus(kSuccess); }
int cudaPeekAtLastError() { return recorded(cudaGetLastError()); }
const char* cudaGetErrorName(int status) { return services().errorText(block(), status, 1); }
const char* cudaGetErrorString(int status) { return services().errorText(block(), status, 0); }

int cudaRuntimeGetVersion(int* version) { return give(version, kRuntimeVersion); }
int cudaGetDeviceCount(int* count) { return give(count, 1); }
int cudaGetDevice(int* device) { return give(device, 0); }

int cudaDeviceGetAttribute(int* value, int attribute, int device) {
  if (device != 0) return recorded(kInvalidDevice);
  const int64_t found = services().attribute(block(), attribute);
  return found < 0 ? recorded(kInvalidValue) : give(value, static_cast<int>(found));
}

int cudaStreamCreateWithFlags(void** stream, unsigned /*flags*/) {
  return give(stream, reinterpret_cast<void*>(abi::kFirstCreatedStream));
}
int cudaStreamDestroy(void* /*stream*/) { return kSuccess; }
int cudaStreamWaitEvent(void* /*stream*/, void* /*event*/, unsigned /*flags*/) { return kSuccess; }
int cudaEventCreateWithFlags(void** event, unsigned flags) { return cudaStreamCreateWithFlags(event, flags); }
int cudaEventRecord(void* /*event*/, void* /*stream*/) { return kSuccess; }
int cudaEventDestroy(void* /*event*/) { return kSuccess; }

int cudaMalloc(void** pointer, size_t bytes) {
  void* memory = services().allocate(block(), bytes);
  return memory != nullptr ? give(pointer, memory) : recorded(kMemoryAllocation);
}

int cudaFree(void* pointer) {
  services().release(block(), pointer);
  return kSuccess;
}

int cudaMemcpyAsync(void* to, const void* from, size_t bytes, int kind, void* stream) {
  if (kind != kDeviceToDevice && kind != kInferredDirection) return recorded(kInvalidMemcpyDirection);
  services().copy(block(), to, from, bytes, reinterpret_cast<uint64_t>(stream));
  return kSuccess;
}

int cudaMemsetAsync(void* to, int value, size_t bytes, void* stream) {
  services().fill(block(), to, value, bytes, reinterpret_cast<uint64_t>(stream));
  return kSuccess;
}

}  // extern "C"

}  // namespace softwarp::devicelib
