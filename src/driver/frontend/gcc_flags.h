// Build files write -Xcompiler options for GCC, but Clang compiles the host code of CUDA files.
#pragma once

#include "driver/session.h"

namespace softwarp::driver {

// The session's options without the host flags that Clang rejects, each of which gets a warning. If the host compiler
// rejects them too, that is an error. Those that would make errors of Clang's warnings go as well.
Options withoutGccOnlyFlags(Session& session, const Path& source);

}  // namespace softwarp::driver
