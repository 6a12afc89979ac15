#pragma once

#include "compiler/program/program.h"

namespace softwarp::compiler {

// Runs a pass by name, so that it can be watched, or run alone. SOFTWARP_DUMP_IR is a comma-separated list of the
// passes after which the IR goes to stderr; `all` names every pass, `time` prints how long each took, and
// `verify` checks the IR after each.
class PassRunner {
 public:
  PassRunner();

  // For tests and for looking: passes before `first` and after `last` are skipped. Empty names set no limit.
  void limit(std::string first, std::string last);

  void run(StringRef name, const Module& module, function_ref<void()> pass);

  bool watches(StringRef name) const { return watched_.contains("all") || watched_.contains(name); }
  bool hasStarted() const { return first_.empty(); }
  bool hasStopped() const { return stopped_; }

 private:
  std::set<std::string, std::less<>> watched_;
  std::string first_;
  std::string last_;
  bool stopped_ = false;
};

// Take a variant as far as IR that is ready for the code generator.
void lowerKernel(Variant& variant, abi::Engine wanted, PassRunner& runner);
void lowerFunctions(Variant& variant, PassRunner& runner);

// Throws if the code uses anything that is undefined or not supported.
void checkSupported(Variant& variant, PassRunner& runner);

// What a call through a pointer may do in this program.
Effects indirectEffectsOf(const Program& program, const Variant& caller);

std::string emitLibrary(Variant& variant, PassRunner& runner);

}  // namespace softwarp::compiler
