// nvcc's options as Clang's.
#pragma once

#include "driver/options/options.h"

namespace softwarp::driver {

enum class Side : uint8_t { Host, Device };

struct ClangFlags {
  Arguments preamble;  // all that can change the meaning of our headers and the C library's
  Arguments source;    // the rest
};

ClangFlags clangFlags(const Options& options, const Path& source, Side side);

}  // namespace softwarp::driver
