#include "driver/session.h"

#include <cstdio>

#include "abi/layout.h"
#include "driver/support/error.h"
#include "driver/support/make_rules.h"

namespace softwarp::driver {

Session::~Session() {
  std::error_code ignored;
  for (const Path& output : outputs_) {
    if (std::filesystem::is_regular_file(output, ignored)) std::filesystem::remove(output, ignored);
  }
}

Path Session::scratchFile(const Path& source, std::string_view extension) {
  return scratch_.path() / (source.stem().string() + "-" + std::to_string(++scratchFiles_)).append(extension);
}

Path Session::intermediateFile(const Path& source, std::string_view extension) {
  const Path scratch = scratchFile(source, extension);
  if (!options_.keep) return scratch;
  const Path plain = options_.keepFolder / source.filename().replace_extension(extension);
  return kept_.insert(plain).second ? plain : options_.keepFolder / scratch.filename();
}

void Session::noteInputsOfMakeRule(const Path& file) {
  for (const std::string& path : parseMakeRule(readFile(file).value_or(""))) inputs_.insert(path);
}

bool Session::announce(const Arguments& command) const {
  if (options_.verbose || options_.dryRun) std::fprintf(stderr, "#$ %s\n", quoteCommand(command).c_str());
  return !options_.dryRun;
}

void Session::run(const Arguments& command) const {
  if (announce(command) && Process(command).wait() != 0) throw StepFailed();
}

void Session::startDeviceCheck(const std::vector<Path>& images) {
  Arguments command = {toolkitPath(abi::layout::kKernelCompiler), "check"};
  command.insert(command.end(), images.begin(), images.end());
  if (announce(command)) checks_.emplace_back(command);
}

void Session::finish() {
  for (Process& check : checks_) {
    if (check.wait() != 0) throw StepFailed();
  }
  outputs_.clear();
  if (!recordsInputs()) return;
  inputs_.insert(options_.optionsFiles.begin(), options_.optionsFiles.end());
  std::erase_if(inputs_, [&](const std::string& path) { return path.starts_with(scratch_.path().string()); });
  writeFile(options_.inputRecord, joinPaths(inputs_));
}

}  // namespace softwarp::driver
