#include "driver/frontend/ptx_module.h"

#include <clang/CodeGen/BackendUtil.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>

#include "abi/layout.h"
#include "driver/support/files.h"

namespace softwarp::driver {
namespace {

using namespace llvm;

// The rest of the library calls our runtime. For vprintf, malloc and the like, a GPU's driver has its own.
bool standsAlone(StringRef name) {
  return name.starts_with("__nv_") || name.starts_with("__softwarp_f16") || name.starts_with("__softwarp_bf16");
}

bool linkLibrary(Module& module) {
  SMDiagnostic problem;
  std::unique_ptr<Module> library =
      parseIRFile(toolkitPath(abi::layout::kDeviceLibrary).string(), problem, module.getContext());
  if (!library) return false;
  for (Function& function : *library) {
    if (function.hasExternalLinkage() && !standsAlone(function.getName())) function.deleteBody();
  }
  const auto hide = [](Module& linked, const StringSet<>& names) {
    for (const StringRef name : names.keys()) linked.getNamedValue(name)->setLinkage(GlobalValue::InternalLinkage);
  };
  return !Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded, hide);
}

}  // namespace

void emitPtx(clang::CompilerInstance& compiler, Module& module, std::unique_ptr<raw_pwrite_stream> stream) {
  if (!linkLibrary(module)) {
    clang::DiagnosticsEngine& diagnostics = compiler.getDiagnostics();
    diagnostics.Report(diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "cannot link %0"))
        << toolkitPath(abi::layout::kDeviceLibrary).string();
    return;
  }
  StripDebugInfo(module);
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  clang::CodeGenOptions& options = compiler.getCodeGenOpts();
  options.DisableLLVMPasses = false;
  clang::emitBackendOutput(compiler, options, module.getDataLayoutStr(), &module, clang::Backend_EmitAssembly,
                           compiler.getVirtualFileSystemPtr(), std::move(stream));
}

}  // namespace softwarp::driver
