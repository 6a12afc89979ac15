// Dependency files, in the dialect of Make that GCC writes.
#pragma once

#include <string>
#include <string_view>

#include "driver/support/process.h"

namespace softwarp::driver {

// With `phonyTargets`, each prerequisite but the first also gets an empty rule, so that it may be deleted.
std::string formatMakeRule(std::string_view target, const Arguments& prerequisites, bool phonyTargets);

// The prerequisites of the first rule.
Arguments parseMakeRule(std::string_view text);

std::string escapeForMake(std::string_view path);

}  // namespace softwarp::driver
