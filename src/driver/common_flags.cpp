#include "driver/common_flags.h"

#include <algorithm>

#include "abi/layout.h"
#include "driver/support/error.h"

namespace softwarp::driver {

Arguments toolkitFlags() {
  const std::string major = std::to_string(kCudaMajor), minor = std::to_string(kCudaMinor);
  return {"-isystem",
          toolkitPath(abi::layout::kIncludes),
          "-D__NVCC__",
          "-D__SOFTWARP__",
          "-D__CUDACC_VER_MAJOR__=" + major,
          "-D__CUDACC_VER_MINOR__=" + minor,
          "-D__CUDACC_VER_BUILD__=" + std::to_string(kCudaBuild),
          "-D__CUDA_API_VER_MAJOR__=" + major,
          "-D__CUDA_API_VER_MINOR__=" + minor};
}

bool usesOpenMp(const Options& options) {
  return std::ranges::count(options.hostFlags, "-fopenmp") + std::ranges::count(options.libraries, "gomp") > 0;
}

Path openMpRuntime() {
  const Path library = SOFTWARP_LLVM_DIR "/lib/libomp.so";
  if (std::filesystem::exists(library)) return library;
  throw UserError("OpenMP needs " + library.string() + "; on Debian, install libomp-22-dev");
}

}  // namespace softwarp::driver
