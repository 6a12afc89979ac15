#include "compiler/nvptx/passes.h"
#include "compiler/program/globals.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

constexpr Align kDynamicSharedAlignment = Align::Constant<16>();

// Every `extern __shared__` array names the same memory, and LLVM takes different variables to be apart.
void mergeDynamicShared(Module& module) {
  GlobalVariable* first = nullptr;
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (variable.getAddressSpace() != kSharedSpace || !variable.isDeclaration()) continue;
    if (first == nullptr) first = &variable;
    first->setAlignment(
        std::max({kDynamicSharedAlignment, first->getAlign().valueOrOne(), variable.getAlign().valueOrOne()}));
    if (first == &variable) continue;
    variable.replaceAllUsesWith(first);
    variable.eraseFromParent();
  }
}

// Clang puts every `const` table in constant memory, which has room for few.
void moveLargeTablesToGlobalMemory(Variant& variant) {
  uint64_t used = variant.constantBytes + sizeof(void*);
  for (GlobalVariable& variable : make_early_inc_range(variant.module->globals())) {
    if (variable.getAddressSpace() != kConstantSpace || !variable.hasInitializer()) continue;
    const uint64_t bytes = bytesOf(variable) + variable.getAlign().valueOrOne().value();
    if (used + bytes <= kConstantMemoryBytes && !variable.getInitializer()->needsRelocation()) {
      used += bytes;
    } else {
      moveToGenericSpace(variable);
    }
  }
}

// PTX allows fewer characters in a name than the assembler of a host.
std::string entryName(StringRef name) {
  std::string entry = name.str();
  std::ranges::replace_if(entry, [](char letter) { return !isAlnum(letter); }, '_');
  return entry;
}

}  // namespace

void adoptGpu(Variant& variant) {
  Module& module = *variant.module;
  variant.info.entry = entryName(variant.kernel->getName());
  variant.kernel->setName(variant.info.entry);
  mergeDynamicShared(module);
  moveLargeTablesToGlobalMemory(variant);
  keepOnlyKernelVisible(variant);
  variant.target.adopt(module);
}

}  // namespace softwarp::compiler
