#include <algorithm>
#include <cstdlib>

#include "cli/commands.h"
#include "driver/options/options.h"
#include "driver/support/build_cache.h"
#include "driver/support/error.h"

namespace softwarp::cli {
namespace {

using namespace driver;

constexpr size_t kCachedPrograms = 200;

// The variables that swcc, the host compiler and the linker heed.
constexpr const char* kBuildVariables[] = {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",  "CPATH",
                                           "C_INCLUDE_PATH",     "CPLUS_INCLUDE_PATH", "PATH",
                                           "LIBRARY_PATH",       "LD_RUN_PATH"};

Arguments cacheKey(const Arguments& compile) {
  Arguments key = compile;
  key.push_back(std::filesystem::current_path());
  for (const char* name : kBuildVariables) {
    const char* value = std::getenv(name);
    key.emplace_back(value != nullptr ? value : "");
  }
  return key;
}

PathSet buildProgram(Arguments compile, const Path& program) {
  const std::string record = program.string() + ".record";
  append(compile, {"-o", program, "--record-inputs", record});
  if (Process(compile).wait() != 0) throw StepFailed();
  PathSet inputs = splitPaths(readFile(record).value_or(""));
  inputs.insert(compile.front());
  return inputs;
}

}  // namespace

int run(const Arguments& arguments) {
  const auto separator = std::ranges::find(arguments, "--");
  Arguments compile(arguments.begin(), separator);
  const Options options = parseCommandLine(compile);
  if (options.inputs.empty()) throw UserError("nothing to run; try softwarp run FILE.cu");
  if (options.phase != Phase::Link || options.shared || options.dryRun || !options.output.empty()) {
    throw UserError("softwarp run only builds a program to run it; for -o, -c and the like, use swcc");
  }
  compile.insert(compile.begin(), installedPath("bin/swcc"));

  Arguments command(separator == arguments.end() ? separator : separator + 1, arguments.end());
  command.insert(command.begin(), options.inputs.front().path.stem());
  if (const std::optional<BuildCache> cache = BuildCache::open("programs", kCachedPrograms)) {
    const auto build = [&](const Path& program) { return buildProgram(compile, program); };
    replaceProcess(cache->findOrBuild(cacheKey(compile), build).file, command);
  }
  const TemporaryFolder folder;
  command.front() = folder.path() / command.front();
  buildProgram(compile, command.front());
  return Process(command).wait();
}

}  // namespace softwarp::cli
