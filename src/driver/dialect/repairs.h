// Where nvcc's dialect differs from Clang's in syntax, Clang reports an error. Only then is the text edited, in memory,
// for another try. So a program that Clang takes as it stands is never changed, and pays nothing.
#pragma once

#include <vector>

#include "driver/dialect/allowances.h"
#include "driver/dialect/device_constructors.h"
#include "driver/dialect/error_rules.h"

namespace clang {
class CompilerInstance;
class FunctionDecl;
}  // namespace clang

namespace softwarp::driver::dialect {

// What one try has learned.
class Repairs {
 public:
  explicit Repairs(const clang::CompilerInstance& compiler) : compiler_(compiler) {}

  void notice(const clang::Diagnostic& diagnostic, bool isError);
  void notice(const clang::FunctionDecl& function) { deviceConstructors_.notice(function); }

  // Should the try fail, the next one finds these qualifiers before the token there.
  void addQualifiers(clang::SourceLocation location, bool host, bool device);

  // After a failed try, adds what may help the next.
  void apply(Allowances& allowances);

 private:
  void noticeWrongSideCandidate(clang::SourceLocation candidate);

  const clang::CompilerInstance& compiler_;
  std::vector<ErrorSite> sites_;
  std::vector<const clang::FunctionDecl*> callersOfHostCode_;
  DeviceConstructors deviceConstructors_;
  clang::SourceLocation lastError_;
  bool errorInTemplate_ = false;
};

}  // namespace softwarp::driver::dialect
