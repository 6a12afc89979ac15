#pragma once

#include <list>

#include "driver/options/options.h"
#include "driver/support/build_cache.h"

namespace softwarp::driver {

// What the steps of one swcc command share: scratch files, the checks still running, and the paths looked at.
class Session {
 public:
  explicit Session(const Options& options) : options_(options) {}

  // Unless finish() succeeded, removes the outputs, so that Make does not take them for good.
  ~Session();

  const Options& options() const { return options_; }

  // A fresh path for a by-product of `source`. Only an intermediate file outlives the command, under --keep.
  Path scratchFile(const Path& source, std::string_view extension);
  Path intermediateFile(const Path& source, std::string_view extension);

  void noteOutput(const Path& output) { outputs_.push_back(output); }
  void noteInputs(const PathSet& paths) { inputs_.insert(paths.begin(), paths.end()); }
  void noteInputsOfMakeRule(const Path& file);
  bool recordsInputs() const { return !options_.inputRecord.empty(); }

  // Prints a step under -v. False if it is not to be run.
  bool announce(const Arguments& command) const;

  // Throws StepFailed if the command does.
  void run(const Arguments& command) const;

  // Has the kernel compiler look for undefined symbols and unsupported instructions, while the build goes on.
  void startDeviceCheck(const std::vector<Path>& images);

  // Waits for the checks; throws StepFailed if one found an error.
  void finish();

 private:
  const Options& options_;
  TemporaryFolder scratch_;
  int scratchFiles_ = 0;
  std::set<Path> kept_;
  std::list<Process> checks_;
  std::vector<Path> outputs_;
  PathSet inputs_;
};

}  // namespace softwarp::driver
