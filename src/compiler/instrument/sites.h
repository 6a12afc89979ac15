#pragma once

#include "abi/checks.h"
#include "compiler/support/llvm.h"

namespace softwarp::compiler {

// A module's array of abi::Site. Generated code names a site by a *rank*, which is higher for earlier ones and never 0.
class SiteTable {
 public:
  explicit SiteTable(Module& module);

  // Takes the place from `instruction`, and the name from `name`.
  uint32_t add(const Instruction& instruction, abi::Site site = {}, StringRef name = "");

  Value* createAddress(IRBuilderBase& builder, Value* rank) const;
  Constant* text(StringRef string);

  // Defines the array.
  void finish();

 private:
  Module& module_;
  GlobalVariable* placeholder_;
  StructType* type_;
  std::vector<Constant*> sites_;
  StringMap<Constant*> texts_;
};

}  // namespace softwarp::compiler
