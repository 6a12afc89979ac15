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

// Clang's messages do not spell every flag as it was given, so the culprit is the one that takes the message with it.
std::optional<std::string> findRejectedFlag(const Options& options, const Path& source) {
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
