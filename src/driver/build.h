#pragma once

#include "driver/options/options.h"

namespace softwarp::driver {

// Takes the inputs as far as the options say, and returns swcc's exit status. Throws UserError or StepFailed.
int build(const Options& options);

}  // namespace softwarp::driver
