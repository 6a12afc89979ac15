// Reports of calls that were refused, and of calls that were never made.
#pragma once

#include "checker/findings.h"
#include "runtime/support/error.h"

namespace softwarp::runtime::checking {

// `releaser` is the call that has refused the pointer.
void reportBadFree(const void* pointer, const char* releaser, const checker::Place* place);

// A refused launch is a mistake only if the program does not go on to fetch an error. It is reported at once, as
// the program may well end in a failed assertion.
void reportRefusedLaunch(const Error& error);
void withdrawRefusedLaunches();

// For the end of the process.
void reportUnawaitedKernels();
void reportLeaks();

}  // namespace softwarp::runtime::checking
