#pragma once

#include <map>
#include <set>

#include "abi/journal.h"

namespace softwarp::cli {

using HostLines = std::map<abi::HostCall, abi::SourceLine>;

// Has the kernel compiler read the line tables; compiler/native/host_lines.h says what it gives.
HostLines locate(const std::set<abi::HostCall>& calls);

}  // namespace softwarp::cli
