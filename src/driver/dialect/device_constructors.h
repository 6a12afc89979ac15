// nvcc lets host code run a constructor or destructor that is only `__device__`, so long as the call is implicit: for a
// member, a global, a container's elements or a kernel's parameter. The host's copy has the member initializers and an
// empty body.
#pragma once

#include <vector>

#include "driver/dialect/error_rules.h"

namespace clang {
class FunctionDecl;
}

namespace softwarp::driver::dialect {

class DeviceConstructors {
 public:
  void notice(const clang::FunctionDecl& function);
  void notice(const clang::Diagnostic& diagnostic);

  // If host code may have missed one of them, makes a host copy of each.
  void addSites(std::vector<ErrorSite>& sites) const;

 private:
  std::vector<const clang::FunctionDecl*> declarations_;
  bool missed_ = false;
};

}  // namespace softwarp::driver::dialect
