// The CPU device under `softwarp check`.
#pragma once

#include "runtime/device.h"

namespace softwarp::runtime::checking {

// It lasts as long as the process, at whose end it reports leaks and kernels that were never waited for.
Device& createDevice(unsigned workers);

// For memory that the device has just allocated, and that is not the program's to free.
void noteRuntimesOwn(void* memory, bool isInternal);

// In place of Device::release: frees memory when a queue of this device gets here.
void releaseInOrder(Queue& queue, void* memory);

// A kernel's fault has stopped it, after which every call fails.
bool hasStopped();

}  // namespace softwarp::runtime::checking
