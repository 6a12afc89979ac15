// Where nvcc's dialect differs from Clang's in syntax, Clang reports an error. Only then is the text edited, in memory,
// for another try. So a program that Clang takes as it stands is never changed, and pays nothing.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <vector>

#include "driver/dialect/source_edits.h"

namespace clang {
class Diagnostic;
class LangOptions;
}  // namespace clang

namespace softwarp::driver::dialect {

class Repairs {
 public:
  void notice(const clang::Diagnostic& error);

  // Puts each file that can be improved into `edited`.
  void apply(const clang::SourceManager& sources, const clang::LangOptions& language, EditedSources& edited) const;

 private:
  std::vector<clang::SourceLocation> arrayInitializers_;
};

}  // namespace softwarp::driver::dialect
