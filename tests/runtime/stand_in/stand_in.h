// A libcuda.so.1 for tests. It has streams, events and memory, but runs no kernels, and the host cannot touch its
// device memory. It reads these variables, the last two at every call:
//
//   STAND_IN_GPUS     how many GPUs there are; 1 by default. Only the first two are peers
//   STAND_IN_MAJOR    their compute capability; 9 by default
//   STAND_IN_VERSION  the driver's version
//   STAND_IN_FAIL     NAME=CODE makes the functions whose names start with NAME return that error
//   STAND_IN_LOG      if set, each call's name goes to stderr
#pragma once

extern "C" {

struct StandInLaunch {
  int gpu;
  unsigned blockX;
  const char* ptx;
};

#pragma GCC visibility push(default)

// Launches are numbered from 0, in the order of the driver's calls.
int standInLaunchCount();
StandInLaunch standInLaunch(int index);
int standInGraphLaunchCount();

// When the next kernel has its turn, it stops its GPU with this error.
void standInFaultNextKernel(int error);

// The GPU that holds this device memory, or -1.
int standInGpuOf(const void* address);

bool standInHasContext(int gpu);
bool standInReachesPeer(int gpu);

// Where managed memory was last prefetched to, and the last advice about any.
int standInLastPrefetch();
int standInLastAdvice();

#pragma GCC visibility pop
}
