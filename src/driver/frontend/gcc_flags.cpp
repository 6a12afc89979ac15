#include "driver/frontend/gcc_flags.h"

#include <algorithm>
#include <cstdio>

#include "driver/frontend/clang_pass.h"
#include "driver/host_tools.h"

namespace softwarp::driver {
namespace {

std::optional<std::string> objection(const Options& options, const Path& source) {
  return ClangPass(options, source, Side::Host).objectionToFlags();
}

// Clang takes these, but its instrumentation needs a library that GCC does not link, and its files are not gcov's.
bool needsClangProfiler(const std::string& flag) {
  return flag == "--coverage" || flag == "-coverage" || flag == "-ftest-coverage" || flag == "-fprofile-arcs" ||
         flag.starts_with("-fprofile-generate");
}

// A project keeps clean of the warnings of GCC, which never sees device code. Clang's must not stop its build.
void keepHostWarningsHarmless(Options& options) {
  const bool allAreErrors = std::ranges::count(options.languageFlags, "-Werror") > 0;
  std::erase_if(options.hostFlags, [&](const std::string& flag) {
    if (flag.starts_with("-Werror") || flag == "-pedantic-errors") return true;
    const bool passesOptionsOn = flag.find(',') != std::string::npos;  // as -Wl does
    return allAreErrors &&
           (flag == "-pedantic" || (flag.starts_with("-W") && !flag.starts_with("-Wno-") && !passesOptionsOn));
  });
}

// Clang's messages do not spell every flag as it was given, so the culprit is the one that takes the message with it.
std::optional<std::string> findRejectedFlag(const Options& options, const Path& source) {
  const auto profiling = std::ranges::find_if(options.hostFlags, needsClangProfiler);
  if (profiling != options.hostFlags.end()) return *profiling;
  const std::optional<std::string> message = objection(options, source);
  if (!message) return std::nullopt;
  for (const std::string& flag : options.hostFlags) {
    Options trial = options;
    std::erase(trial.hostFlags, flag);
    if (flag.starts_with("-") && objection(trial, source) != message) return flag;
  }
  return std::nullopt;
}

}  // namespace

Options withoutGccOnlyFlags(Session& session, const Path& source) {
  Options options = session.options();
  keepHostWarningsHarmless(options);
  if (options.hostFlags.empty()) return options;
  Arguments rejected;
  while (const std::optional<std::string> flag = findRejectedFlag(options, source)) {
    std::erase(options.hostFlags, *flag);
    rejected.push_back(*flag);
  }
  if (rejected.empty()) return options;

  checkHostFlags(session);
  if (std::ranges::count(options.languageFlags, "-w") + std::ranges::count(options.hostFlags, "-w") == 0) {
    std::fprintf(stderr, "swcc: warning: ignoring %s for '%s', whose host code Clang compiles\n",
                 quoteCommand(rejected).c_str(), source.c_str());
  }
  return options;
}

}  // namespace softwarp::driver
