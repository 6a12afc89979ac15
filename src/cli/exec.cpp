#include <cstdlib>

#include "abi/layout.h"
#include "cli/commands.h"
#include "driver/support/error.h"
#include "driver/support/files.h"

namespace softwarp::cli {
namespace {

using namespace driver;

// The names by which build files know the toolkit's folder.
constexpr const char* kToolkitVariables[] = {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDA_INSTALL_PATH"};

// CMake would prefer these to CUDA_PATH, and warns older projects that the first is set.
constexpr const char* kClearedVariables[] = {"CUDAToolkit_ROOT", "CUDA_BIN_PATH", "CUDA_NVCC_EXECUTABLE"};

void setVariable(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void searchFirst(const char* name, const Path& folder) {
  const std::string others = variable(name);
  setVariable(name, others.empty() ? folder.string() : folder.string() + ":" + others);
}

// As if on Make's command line, where it overrides a path written into the Makefile.
void overrideInMakefiles(const char* name, const std::string& value) {
  std::string flags = variable("MAKEFLAGS") + " " + name + "=";
  for (const char c : value) {
    if (c == ' ' || c == '\\') flags += '\\';
    flags += c;
  }
  setVariable("MAKEFLAGS", flags);
}

}  // namespace

int exec(const Arguments& arguments) {
  const Arguments command(arguments.begin() + (!arguments.empty() && arguments.front() == "--"), arguments.end());
  if (command.empty()) throw UserError("nothing to run; try softwarp exec make");

  const Path toolkit = installedPath(abi::layout::kToolkit), nvcc = toolkitPath(abi::layout::kNvcc);
  for (const char* name : kToolkitVariables) {
    setVariable(name, toolkit);
    overrideInMakefiles(name, toolkit);
  }
  for (const char* name : kClearedVariables) unsetenv(name);
  setVariable("CUDACXX", nvcc);
  setVariable("NVCC", nvcc);
  searchFirst("PATH", nvcc.parent_path());
  searchFirst("CPATH", toolkitPath(abi::layout::kIncludes));
  searchFirst("LIBRARY_PATH", toolkitPath(abi::layout::kLibraryStubs));
  replaceProcess(command.front(), command);
}

}  // namespace softwarp::cli
