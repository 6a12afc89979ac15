// malloc and free in kernels under `softwarp check`. Each block is an object, and holds a block of the ordinary heap
// too, so that the heap runs out when it would have.
#pragma once

#include "checker/findings.h"
#include "runtime/cpu/heap.h"

namespace softwarp::runtime::checking {

void* allocateInKernel(cpu::Heap& heap, size_t bytes, unsigned processor, const checker::Place* place);
void releaseInKernel(cpu::Heap& heap, void* memory, unsigned processor, const checker::Place* place);

// The heap is about to go.
void emptyHeap(const checker::Place* place);

}  // namespace softwarp::runtime::checking
