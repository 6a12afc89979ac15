// The thread engine's code is the scalar kernel. The runtime gives each thread a fiber, and switches where it waits.
#pragma once

#include "compiler/variant.h"

namespace softwarp::compiler {

// Makes the lanes of a warp meet before each volatile or atomic access, and at the end of each loop iteration that has
// one. Warp-synchronous code then sees the lockstep that hardware gives it.
void addConvergencePoints(Variant& variant);

// With -G, lets gdb print the built-in indices and the shared and device variables.
void describeForDebugger(Variant& variant);

// Makes the kernel the variant's entry point.
void makeThreadEntry(Variant& variant);

}  // namespace softwarp::compiler
