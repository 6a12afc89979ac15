#pragma once

#include "abi/protocol.h"
#include "compiler/variant.h"

namespace softwarp::compiler {

// The linked device code of a program, as swcc embedded it. Variants are cut out of it; it never changes.
class Program {
 public:
  explicit Program(ArrayRef<std::string> images);
  Program(std::unique_ptr<LLVMContext> context, std::unique_ptr<Module> module);

  const abi::ProgramInfo& info() const { return info_; }

  bool callsIndirectly(StringRef kernel) const;

  // A kernel with all that it reaches.
  Variant extractKernel(StringRef name, const Target& target) const;

  // The address-taken functions, and the table of their addresses.
  Variant extractFunctions(const Target& target) const;

  // Every kernel and address-taken function, to be checked.
  Variant extractAll(const Target& target) const;

 private:
  struct SharedLayout {
    DenseMap<const GlobalVariable*, uint64_t> offsets;
    std::vector<abi::SharedVariable> variables;
    uint64_t end = 0;
    uint64_t declaredBytes = 0;
  };

  void describe();
  static void addShared(ArrayRef<const GlobalValue*> values, SharedLayout& layout);
  SharedLayout sharedLayoutOf(const Function& kernel) const;
  Variant extract(ArrayRef<const Function*> roots, const SharedLayout& shared, const Target& target) const;

  std::unique_ptr<LLVMContext> context_;
  std::unique_ptr<Module> module_;
  uint32_t imageFlags_ = 0;
  std::vector<Function*> kernels_;
  std::vector<Function*> addressTaken_;
  // Address-taken functions are compiled once, so their shared variables lie first in every kernel that may call them.
  SharedLayout indirectShared_;
  uint64_t commonDynamicOffset_ = 0;  // not 0 if such a function uses the dynamic part
  abi::ProgramInfo info_;
};

}  // namespace softwarp::compiler
