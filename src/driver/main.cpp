// swcc: the CUDA compiler.
#include <cstdio>
#include <cstdlib>

#include "driver/build.h"
#include "driver/options/options.h"
#include "driver/support/error.h"

namespace softwarp::driver {
namespace {

int run(const Options& options) {
  switch (options.phase) {
    case Phase::Help:
      std::fputs(helpText().c_str(), stdout);
      return EXIT_SUCCESS;
    case Phase::Version:
      // Build systems search this text for nvcc's own phrases.
      std::printf("swcc (softwarp) %s, in place of \"nvcc: NVIDIA (R) Cuda compiler driver\"\n", SOFTWARP_VERSION);
      std::printf("Compatible with Cuda compilation tools, release %d.%d, V%d.%d.%d\n", kCudaMajor, kCudaMinor,
                  kCudaMajor, kCudaMinor, kCudaBuild);
      return EXIT_SUCCESS;
    case Phase::ListCode:
    case Phase::ListArch:
      std::puts(options.phase == Phase::ListCode ? "sm_80" : "compute_80");
      return EXIT_SUCCESS;
    default:
      return build(options);
  }
}

}  // namespace
}  // namespace softwarp::driver

int main(int argc, char** argv) {
  using namespace softwarp::driver;
  return reportingErrors("swcc", [&] { return run(parseCommandLine({argv + 1, argv + argc})); });
}
