#include <cuda_runtime_api.h>
#include <softwarp/info.h>

#include <cstdio>
#include <cstdlib>

#include "cli/commands.h"
#include "driver/options/options.h"
#include "driver/support/error.h"

namespace softwarp::cli {
namespace {

constexpr double kMebibyte = 1 << 20;

void require(cudaError_t status) {
  if (status != cudaSuccess) throw driver::UserError(cudaGetErrorString(status));
}

void printDevice(int ordinal) {
  cudaDeviceProp device{};
  require(cudaGetDeviceProperties(&device, ordinal));
  std::printf("Device %d      %s: compute capability %d.%d, %.0f MiB\n", ordinal, device.name, device.major,
              device.minor, static_cast<double>(device.totalGlobalMem) / kMebibyte);
}

}  // namespace

int info(const driver::Arguments& arguments) {
  if (!arguments.empty()) throw driver::UserError("softwarp info takes no arguments");
  softwarpRuntimeInfo runtime{};
  softwarpGetRuntimeInfo(&runtime);
  std::printf("Version       softwarp %s, for CUDA %d.%d\n", runtime.version, driver::kCudaMajor, driver::kCudaMinor);
  std::printf("Toolkit       %s\n", driver::toolkitPath("").parent_path().c_str());

  std::printf("Running on    the %s: %s\n", runtime.usesGpus != 0 ? "GPU" : "CPU", runtime.deviceReason);
  int devices = 0;
  require(cudaGetDeviceCount(&devices));
  for (int ordinal = 0; ordinal < devices; ++ordinal) printDevice(ordinal);

  std::printf("Processor     %s%s\n", runtime.processor,
              runtime.usesGpus != 0 ? " (SOFTWARP_DEVICE=cpu runs kernels there)" : "");
  std::printf("Compiling for %s\n", *runtime.targetCpu != '\0' ? runtime.targetCpu : "this processor");
  std::printf("Workers       %d\n", runtime.workers);
  std::printf("Engine        %s\n", runtime.engine);
  std::printf("Kernel cache  %s: %llu entries, %.1f of %.0f MiB\n", runtime.cacheFolder, runtime.cacheEntries,
              static_cast<double>(runtime.cacheBytes) / kMebibyte,
              static_cast<double>(runtime.cacheLimitBytes) / kMebibyte);
  if (*runtime.cacheProblem != '\0') std::printf("              %s\n", runtime.cacheProblem);
  return EXIT_SUCCESS;
}

}  // namespace softwarp::cli
