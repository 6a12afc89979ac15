// Each host thread's last error, and the report at exit of one that the program never looked at.
#pragma once

#include "runtime/support/error.h"

namespace softwarp::runtime::api {

// Launches and copies are the failures that programs overlook, and then print wrong results for.
enum class Action : uint8_t { Other, Launch, Copy };

// Returns the error's code.
cudaError_t recordError(const Error& error, Action action);

// A child of fork inherits its parent's unfetched error, which is not the child's to report.
void forgetUnfetchedError();

}  // namespace softwarp::runtime::api
