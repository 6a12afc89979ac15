#pragma once

#include <map>

#include "cli/reports/report.h"

namespace softwarp::cli {

// Reads each source file once.
class Sources {
 public:
  // A file under the current folder is named relative to it.
  Location at(const std::string& file, uint32_t line, uint32_t column);

 private:
  std::map<std::string, std::vector<std::string>> lines_;
};

}  // namespace softwarp::cli
