// What swcc puts before every CUDA source, precompiled where it can.
#include <cuda_runtime.h>
