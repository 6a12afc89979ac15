// A glance at a project's Makefile, to see which of its variables stand for the CUDA toolkit.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "driver/support/process.h"

namespace softwarp::cli {

// Every value that each variable is given, as written, whatever the conditions around it.
using Assignments = std::map<std::string, std::vector<std::string>>;

// Of the Makefile that `command` reads if it is Make, or else of the one in this folder; of those one folder down;
// and of the files that they include by a plain name.
Assignments readMakefileAssignments(const driver::Arguments& command);

}  // namespace softwarp::cli
