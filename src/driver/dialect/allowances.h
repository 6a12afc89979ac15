#pragma once

#include <map>
#include <string>

namespace softwarp::driver::dialect {

// How a try differs from Clang's plain reading of the program.
struct Allowances {
  // The text to read in place of a file's, by path. Lines stay where they were.
  std::map<std::string, std::string> editedFiles;
  // Read a template's body only if it is used.
  bool lateTemplates = false;

  bool operator==(const Allowances&) const = default;
};

}  // namespace softwarp::driver::dialect
