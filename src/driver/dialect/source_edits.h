#pragma once

#include <map>
#include <string>

namespace softwarp::driver::dialect {

// The text that Clang is to read in place of a file's, by path. Lines stay where they were.
using EditedSources = std::map<std::string, std::string>;

}  // namespace softwarp::driver::dialect
