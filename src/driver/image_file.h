// Device images (abi/image.h): making one, and finding them in a linked file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/options/options.h"

namespace softwarp::driver {

std::string makeImage(const Options& options, std::string_view bitcode);

std::vector<std::string> relocatableImagesIn(const Path& linked);

}  // namespace softwarp::driver
