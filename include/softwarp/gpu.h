// One compilation of device code serves every device. Where a GPU has an instruction for a job, the code asks which
// device it runs on, and the kernel compiler keeps one branch.
#pragma once

#include "../host_defines.h"

#if defined(__CUDA__) && defined(__CUDA_ARCH__)

// 90 for compute capability 9.0, and 0 on a CPU.
#ifdef __SOFTWARP_WRITES_PTX
#define __softwarp_gpu_architecture() (__CUDA_ARCH__ / 10)
#else
extern "C" __device__ int __softwarp_gpu_architecture();
#endif

// Runs the statements on GPUs of that architecture and later ones.
#define __SOFTWARP_ON_GPU(architecture, ...)           \
  if (__softwarp_gpu_architecture() >= architecture) { \
    __VA_ARGS__;                                       \
  }

#else
#define __SOFTWARP_ON_GPU(architecture, ...)
#endif
