// softwarp: builds and runs CUDA programs.
#include <cstdio>
#include <cstdlib>

#include "cli/commands.h"
#include "driver/support/error.h"

namespace softwarp::cli {
namespace {

constexpr const char* kUsage = R"(Usage: softwarp COMMAND [ARGUMENT]...

  run FILE.cu... [SWCC OPTION]... [-- ARGUMENT...]   Build a program, unless it is cached, and run it
  exec COMMAND [ARGUMENT]...                         Run a build tool with softwarp as its CUDA toolkit
  info                                               Show the devices, the version and the kernel cache
  --help, --version
)";

int dispatch(const driver::Arguments& words) {
  if (words.empty()) {
    std::fputs(kUsage, stderr);
    return EXIT_FAILURE;
  }
  const std::string& command = words.front();
  const driver::Arguments arguments(words.begin() + 1, words.end());
  if (command == "run") return run(arguments);
  if (command == "exec") return exec(arguments);
  if (command == "info") return info(arguments);
  if (command == "--version") {
    std::puts("softwarp " SOFTWARP_VERSION);
  } else if (command == "--help" || command == "-h" || command == "help") {
    std::fputs(kUsage, stdout);
  } else {
    throw driver::UserError("unknown command '" + command + "'; see softwarp --help");
  }
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace softwarp::cli

int main(int argc, char** argv) {
  return softwarp::driver::reportingErrors("softwarp",
                                           [&] { return softwarp::cli::dispatch({argv + 1, argv + argc}); });
}
