#pragma once

#include "cli/recording.h"
#include "cli/reports/report.h"

namespace softwarp::cli {

// Findings of one kind on one line become one report.
Outcome outcomeOf(const Recording& recording);

// From what swcc and the tools that it ran have printed.
Outcome outcomeOfFailedBuild(const std::string& messages);

}  // namespace softwarp::cli
