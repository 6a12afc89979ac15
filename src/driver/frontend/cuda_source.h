// Compiles a CUDA source file.
//
// Clang reads the file twice, as device code and as host code. It runs inside swcc, where the two passes share one
// loaded copy of it, go side by side on two threads, and can be taught nvcc's dialect. They meet once: before the host
// pass finishes its module, it waits for the device image that it embeds.
#pragma once

#include "driver/session.h"

namespace softwarp::driver {

// Preprocesses or compiles, as the phase says. Returns the files it read, if the options want dependencies.
Arguments translateCudaSource(Session& session, const Path& source, const Path& output);

}  // namespace softwarp::driver
