// Clang's messages are held back: a pass may be tried again, and the two passes say most things twice.
#pragma once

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

struct Diagnostic {
  std::string identity;  // place and message
  std::string text;      // as printed, with its notes
};

// Appends each message to `diagnostics`, and shows it to `repairs`.
std::unique_ptr<clang::DiagnosticConsumer> makeDiagnosticRecorder(clang::DiagnosticOptions& options,
                                                                  std::vector<Diagnostic>& diagnostics,
                                                                  dialect::Repairs& repairs);

void printOnce(const std::vector<Diagnostic>& diagnostics);

}  // namespace softwarp::driver
