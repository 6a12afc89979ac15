// What becomes of a GPU driver's errors.
// RUN: swcc %s %{link-stand-in} -o %t && %{stand-in} %t 2>&1 | FileCheck %s --implicit-check-not=softwarp:
#include <sys/wait.h>
#include <unistd.h>

#include "Inputs/on_stand_in.h"

__global__ void touch(int* value) { *value = 1; }

static int* memory;

static cudaError_t launch() {
  touch<<<1, 1>>>(memory);
  return cudaGetLastError();
}

// The call fails with the driver's code, and works once the driver does.
template <class Call>
static void passesThrough(const char* failure, cudaError_t status, Call call) {
  setenv("STAND_IN_FAIL", failure, 1);
  EXPECT(status, call());
  unsetenv("STAND_IN_FAIL");
  OK(call());
  OK(cudaDeviceSynchronize());
}

int main() {
  int* pinned;
  passesThrough("cuDevicePrimaryCtxRetain=46", cudaErrorDevicesUnavailable, [] { return cudaFree(nullptr); });
  passesThrough("cuMemAlloc=2", cudaErrorMemoryAllocation, [] { return cudaMalloc(&memory, 4); });
  passesThrough("cuMemHostAlloc=304", cudaErrorOperatingSystem, [&] { return cudaMallocHost(&pinned, 4); });
  passesThrough("cuLibraryGetModule=2", cudaErrorMemoryAllocation, launch);
  passesThrough("cuLaunchKernel=701", cudaErrorLaunchOutOfResources, launch);
  EXPECT(cudaErrorMemoryAllocation, cudaMalloc(&pinned, size_t{1} << 40));

  // A fault is not the launch's error, but that of every call from the next wait to a reset.
  // CHECK: softwarp: {{.*}}illegal memory access
  {
    Gate gate(nullptr);
    standInFaultNextKernel(cudaErrorIllegalAddress);
    OK(launch());
    gate.isOpen = true;
    EXPECT(cudaErrorIllegalAddress, cudaDeviceSynchronize());
  }
  cudaEvent_t event;
  EXPECT(cudaErrorIllegalAddress, cudaEventCreate(&event));
  EXPECT(cudaErrorIllegalAddress, cudaMalloc(&memory, 4));
  EXPECT(cudaErrorIllegalAddress, launch());
  OK(cudaDeviceReset());
  OK(cudaMalloc(&memory, 4));
  OK(launch());

  // A blocking copy is such a wait.
  // CHECK: softwarp: {{.*}}misaligned address
  int value;
  standInFaultNextKernel(cudaErrorMisalignedAddress);
  OK(launch());
  EXPECT(cudaErrorMisalignedAddress, cudaMemcpy(&value, memory, sizeof value, cudaMemcpyDeviceToHost));
  OK(cudaDeviceReset());

  if (fork() == 0) _exit(cudaMalloc(&memory, 4) == cudaErrorInitializationError ? 0 : 1);
  assert(wait(&value) > 0 && value == 0);

  // CHECK: done
  puts("done");
}
