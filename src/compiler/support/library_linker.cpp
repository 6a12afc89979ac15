#include "compiler/support/library_linker.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Linker/Linker.h>

#include <filesystem>

#include "compiler/support/errors.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

MemoryBufferRef bitcodeAt(const std::string& path) {
  static std::map<std::string, std::string> files;
  if (!files.contains(path)) files[path] = readFile(path);
  return {files[path], "device library"};
}

bool isUndefined(const GlobalValue& value) {
  if (!value.isDeclaration() || value.use_empty() || placementOf(&value)) return false;
  const auto* function = dyn_cast<Function>(&value);
  if (function == nullptr) return true;
  const bool isLaunchedKernel = function->getCallingConv() == CallingConv::PTX_Kernel && addressSlotOf(*function);
  return !function->isIntrinsic() && !function->getName().starts_with("softwarp.") && !isLaunchedKernel;
}

[[noreturn]] void reportUndefined(GlobalValue& value) {
  StringRef name = value.getName();
  const std::string message =
      name.consume_front("__softwarp_nvvm_")
          ? formatv("the built-in '__nvvm_{0}' is not supported", name).str()
          : formatv("undefined device {0} '{1}'; if another source file defines it, compile both with -rdc=true",
                    isa<Function>(value) ? "function" : "variable", demangle(name))
                .str();
  convertUsersOfConstantsToInstructions(&value);
  for (const User* user : value.users()) {
    if (const auto* instruction = dyn_cast<Instruction>(user)) failAt(*instruction, message);
  }
  throw UserError("error: " + message);
}

}  // namespace

std::string toolkitFile(StringRef name) {
  return std::filesystem::canonical("/proc/self/exe").parent_path().parent_path() / name.str();
}

bool linkNeeded(Module& module, const std::string& path) {
  if (none_of(module.global_values(), isUndefined)) return false;
  auto library = valueOrFail(getLazyBitcodeModule(bitcodeAt(path), module.getContext()), "reading " + path);
  std::map<std::string, uint64_t> slots;
  bool helps = false;
  for (const Function& function : module) {
    const Function* definition = library->getFunction(function.getName());
    if (!isUndefined(function) || definition == nullptr || definition->isDeclaration()) continue;
    helps = true;
    if (const auto slot = addressSlotOf(function)) slots[function.getName().str()] = *slot;
  }
  if (!helps) return false;
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  if (Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded))
    internalError("linking the device library");
  // Linking replaces a declaration together with its attributes.
  for (const auto& [name, slot] : slots) setAddressSlot(*module.getFunction(name), slot);
  return true;
}

void refuseUndefined(Module& module, ArrayRef<StringRef> supplied) {
  for (GlobalValue& value : module.global_values()) {
    value.removeDeadConstantUsers();
    if (isUndefined(value) && !is_contained(supplied, value.getName())) reportUndefined(value);
  }
}

}  // namespace softwarp::compiler
