#include "driver/frontend/device_module.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "abi/layout.h"
#include "driver/frontend/builtin_variables.h"
#include "driver/support/files.h"

namespace softwarp::driver {
namespace {

using namespace llvm;

// For nvlink, Clang lists what only the host refers to, so that archive members are kept. We use the host linker.
void dropHostReferences(Module& module) {
  GlobalVariable* list = module.getNamedGlobal("__clang_gpu_used_external");
  if (list == nullptr) return;
  removeFromUsedLists(module, [&](const Constant* used) { return used == list; });
  list->removeDeadConstantUsers();
  list->eraseFromParent();
}

void listSymbols(const Module& module, DeviceCode& code) {
  LLVMContext context;
  const auto file = MemoryBuffer::getFile(toolkitPath(abi::layout::kDeviceLibrary).string());
  const auto library = file ? expectedToOptional(getLazyBitcodeModule(**file, context)) : std::nullopt;
  constexpr unsigned kSharedAddressSpace = 3;
  for (const GlobalValue& symbol : module.global_values()) {
    const StringRef name = symbol.getName();
    if (symbol.hasLocalLinkage() || name.starts_with("llvm.") || symbol.getAddressSpace() == kSharedAddressSpace)
      continue;
    if (!symbol.isDeclaration()) {
      code.exports.push_back(name.str());
    } else if (!library || (*library)->getNamedValue(name) == nullptr) {
      code.imports.push_back(name.str());
    }
  }
}

}  // namespace

DeviceCode finishDeviceModule(Module& module, bool relocatable) {
  lowerBuiltinVariables(module);
  dropHostReferences(module);
  DeviceCode code;
  if (relocatable) listSymbols(module, code);
  raw_string_ostream stream(code.bitcode);
  WriteBitcodeToFile(module, stream);
  return code;
}

}  // namespace softwarp::driver
