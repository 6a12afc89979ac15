#pragma once

#include <vector>

#include "abi/journal.h"

namespace softwarp::compiler {

// For each instruction, the innermost of its inlined calls that the user wrote. That has only a function if the code
// has no line table, and is empty if the code is not the user's: it is ours, the system's, or a kernel's launch stub.
std::vector<abi::SourceLine> locateHostCalls(const std::vector<abi::HostCall>& calls);

}  // namespace softwarp::compiler
