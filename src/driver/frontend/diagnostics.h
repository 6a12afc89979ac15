// Clang's messages are held back: a pass may be tried again, and the two passes say most things twice.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace clang {
class DiagnosticConsumer;
class DiagnosticOptions;
}  // namespace clang

namespace softwarp::driver {

namespace dialect {
class Repairs;
}

// A message hides the shallower ones on its line, which only follow from the same mistake.
enum class Depth : uint8_t { Symptom, BrokenRule, Slip };

struct Diagnostic {
  std::string identity;  // place and message
  std::string line;      // FILE:LINE, if it has a place
  std::string text;      // as printed
  std::string notes = {};
  Depth depth = Depth::Symptom;
};

// Appends each message to `diagnostics`, and shows it to `repairs`.
std::unique_ptr<clang::DiagnosticConsumer> makeDiagnosticRecorder(clang::DiagnosticOptions& options,
                                                                  std::vector<Diagnostic>& diagnostics,
                                                                  dialect::Repairs& repairs);

void printOnce(const std::vector<Diagnostic>& diagnostics);

}  // namespace softwarp::driver
