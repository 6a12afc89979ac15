#include "driver/frontend/diagnostics.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/ADT/StringSet.h>

#include "driver/dialect/repairs.h"

namespace softwarp::driver {
namespace {

std::string identityOf(const clang::Diagnostic& diagnostic) {
  llvm::SmallString<128> identity;
  if (diagnostic.getLocation().isValid()) {
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    identity = sources.getFileLoc(diagnostic.getLocation()).printToString(sources);
  }
  diagnostic.FormatDiagnostic(identity);
  return identity.str().str();
}

class DiagnosticRecorder : public clang::DiagnosticConsumer {
 public:
  DiagnosticRecorder(clang::DiagnosticOptions& options, std::vector<Diagnostic>& diagnostics, dialect::Repairs& repairs)
      : printer_(stream_, options), diagnostics_(diagnostics), repairs_(repairs) {
    stream_.enable_colors(options.ShowColors);
  }

  void BeginSourceFile(const clang::LangOptions& language, const clang::Preprocessor* preprocessor) override {
    printer_.BeginSourceFile(language, preprocessor);
  }

  void EndSourceFile() override { printer_.EndSourceFile(); }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    repairs_.notice(diagnostic, level >= clang::DiagnosticsEngine::Error);
    if (level != clang::DiagnosticsEngine::Note || diagnostics_.empty())
      diagnostics_.push_back({identityOf(diagnostic), ""});
    printer_.HandleDiagnostic(level, diagnostic);
    diagnostics_.back().text += std::exchange(text_, "");
  }

 private:
  std::string text_;
  llvm::raw_string_ostream stream_{text_};
  clang::TextDiagnosticPrinter printer_;
  std::vector<Diagnostic>& diagnostics_;
  dialect::Repairs& repairs_;
};

}  // namespace

std::unique_ptr<clang::DiagnosticConsumer> makeDiagnosticRecorder(clang::DiagnosticOptions& options,
                                                                  std::vector<Diagnostic>& diagnostics,
                                                                  dialect::Repairs& repairs) {
  return std::make_unique<DiagnosticRecorder>(options, diagnostics, repairs);
}

void printOnce(const std::vector<Diagnostic>& diagnostics) {
  llvm::StringSet<> printed;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (printed.insert(diagnostic.identity).second) llvm::errs() << diagnostic.text;
  }
}

}  // namespace softwarp::driver
