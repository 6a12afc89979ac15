#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/DebugInfo.h>

#include "compiler/instrument/passes.h"
#include "compiler/prepare/passes.h"
#include "compiler/support/builtins.h"
#include "compiler/support/llvm_passes.h"

namespace softwarp::compiler {
namespace {

// Inlining everything can grow exponentially. A function stays a call once its copies would add this many
// instructions, unless it waits for other threads, which a call cannot do on the SIMD engine.
constexpr uint64_t kGrowthLimit = 40000;

void chooseInlined(Module& module) {
  DenseMap<const Function*, uint64_t> inlinedSize;
  DenseSet<const Function*> waiting;
  const CallGraph graph(module);
  for (auto component = scc_begin(&graph); !component.isAtEnd(); ++component) {
    for (const CallGraphNode* node : *component) {
      Function* function = node->getFunction();
      if (function == nullptr || function->isDeclaration()) continue;
      uint64_t size = function->getInstructionCount();
      for (const CallInst* call : collect<CallInst>(*function)) {
        size += inlinedSize.lookup(call->getCalledFunction());
        if (asWait(call) || waiting.contains(call->getCalledFunction())) waiting.insert(function);
      }
      const bool tooLarge =
          function->hasNUsesOrMore(2) && size * function->getNumUses() > kGrowthLimit && !waiting.contains(function);
      function->removeFnAttr(Attribute::AlwaysInline);
      if (component.hasCycle() || tooLarge) function->addFnAttr(Attribute::NoInline);
      if (function->hasFnAttribute(Attribute::NoInline)) continue;
      function->addFnAttr(Attribute::AlwaysInline);
      inlinedSize[function] = size;
    }
  }
}

// A kernel's `exit` is a return, once the function that held it has been inlined.
void returnAtExits(Function& kernel) {
  for (const WaitCall wait : collectWaits(kernel)) {
    if (wait.kind() != abi::Wait::Exited) continue;
    BasicBlock* block = wait.call->getParent();
    block->splitBasicBlock(wait.call->getNextNode());
    block->getTerminator()->eraseFromParent();
    wait.call->eraseFromParent();
    IRBuilder<>(block).CreateRetVoid();
  }
}

// Takes variables out of memory, and leaves every other access as it is.
void inlineForChecks(Variant& variant) {
  Module& module = *variant.module;
  adaptLibraryForChecks(module);
  stripNonLineTableDebugInfo(module);
  runLlvmPasses(module, variant.target, "function(lower-expect,mem2reg)");
  chooseInlined(module);
  runLlvmPasses(module, variant.target, "always-inline,function(mem2reg)");
  keepOverrunLocals(module);
  runLlvmPasses(module, variant.target, "function(sroa<preserve-cfg>)");
  if (variant.kernel != nullptr) returnAtExits(*variant.kernel);
}

}  // namespace

void inlineCalls(Variant& variant) {
  if (variant.isChecked) return inlineForChecks(variant);
  if (!variant.isDebug()) {
    stripNonLineTableDebugInfo(*variant.module);
    runLlvmPasses(*variant.module, variant.target, "function(lower-expect,sroa,early-cse,simplifycfg)");
    chooseInlined(*variant.module);
  }
  runLlvmPasses(*variant.module, variant.target, "always-inline");
  if (variant.kernel != nullptr) returnAtExits(*variant.kernel);
  if (!variant.isDebug()) runLlvmPasses(*variant.module, variant.target, "function(sroa,early-cse)");
}

}  // namespace softwarp::compiler
