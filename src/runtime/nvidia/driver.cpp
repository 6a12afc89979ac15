#include "runtime/nvidia/driver.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "runtime/nvidia/devices.h"

namespace softwarp::runtime::nvidia {
namespace {

constexpr int kOldestDriver = 12000;
constexpr int kOldestGeneration = 7;  // kernels rely on threads that are scheduled independently

// Returns the name of a function that the library lacks, or null.
const char* bindFunctions(void* library) {
  const char* missing = nullptr;
  const auto bind = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    if (function == nullptr) missing = name;
  };
#define SOFTWARP_BIND(member, symbol, parameters) bind(driver.member, #symbol);
  SOFTWARP_DRIVER_FUNCTIONS(SOFTWARP_BIND)
#undef SOFTWARP_BIND
  return missing;
}

// The driver puts the fastest GPU first.
bool isFirstGpuTooOld() {
  cu::Device first = 0;
  int major = 0;
  return driver.deviceGet(&first, 0) == cudaSuccess &&
         driver.deviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, first) == cudaSuccess &&
         major < kOldestGeneration;
}

Discovery startDriver() {
  void* library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    // A file that is missing, or is no library at all, is no driver. One that lacks another library is a broken one.
    const std::string_view why = dlerror();
    if (why.find("libcuda.so.1: ") != std::string_view::npos) return {};
    return {0, fmt::format("the NVIDIA driver cannot be loaded: {}", why)};
  }
  const char* missing = bindFunctions(library);
  // A toolkit's stub, of whatever age, answers every call in this way.
  if (driver.driverGetVersion != nullptr && driver.driverGetVersion(&driver.version) == cudaErrorStubLibrary) return {};
  if (driver.driverGetVersion != nullptr && driver.driverGetVersion(&driver.version) == cudaSuccess &&
      driver.version < kOldestDriver) {
    return {0, fmt::format("the NVIDIA driver supports CUDA {}.{}, but {}.0 or later is needed", driver.version / 1000,
                           driver.version % 1000 / 10, kOldestDriver / 1000)};
  }
  if (missing != nullptr) return {0, fmt::format("the NVIDIA driver's libcuda.so.1 has no {}", missing)};
  int count = 0;
  cu::Result result = driver.init(0);
  if (result == cudaSuccess) result = driver.deviceGetCount(&count);
  if (count > 0 && isFirstGpuTooOld())
    return {0, fmt::format("the GPU's compute capability is below {}.0", kOldestGeneration)};
  if (result == cudaSuccess || result == cudaErrorNoDevice || result == cudaErrorStubLibrary) return {count, {}};
  return {0, fmt::format("the NVIDIA driver does not start: {} (error {})", describe(result).description,
                         static_cast<int>(result))};
}

}  // namespace

constinit Driver driver;

const Discovery& discover() {
  static const Discovery& discovery = *new Discovery(startDriver());
  return discovery;
}

}  // namespace softwarp::runtime::nvidia
