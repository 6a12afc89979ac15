#include "compiler/support/llvm_passes.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/BasicAliasAnalysis.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ScopedNoAliasAA.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>

#include "compiler/support/errors.h"
#include "compiler/support/limit_unroll.h"

namespace softwarp::compiler {
namespace {

template <class Unit>
void run(Unit& unit, const Target& target, const Twine& pipeline) {
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PipelineTuningOptions tuning;
  tuning.LoopVectorization = tuning.LoopInterleaving = false;
  PassBuilder builder(&target.machine(), tuning);
  // Not the default set: its analysis of globals does not know that a barrier lets other threads write them.
  functions.registerPass([&] {
    AAManager aliases;
    target.machine().registerEarlyDefaultAliasAnalyses(aliases);
    aliases.registerFunctionAnalysis<BasicAA>();
    aliases.registerFunctionAnalysis<ScopedNoAliasAA>();
    return aliases;
  });
  builder.registerPipelineParsingCallback([](StringRef name, LoopPassManager& passes, auto) {
    if (name == "narrow-indvars") passes.addPass(IndVarSimplifyPass(/*WidenIndVars=*/false));
    if (name == "limit-unroll") passes.addPass(LimitUnroll());
    return name == "narrow-indvars" || name == "limit-unroll";
  });
  builder.registerPipelineParsingCallback([](StringRef name, FunctionPassManager& passes, auto) {
    if (name == "forced-unroll")
      passes.addPass(LoopUnrollPass(LoopUnrollOptions(2, /*OnlyWhenForced=*/true).setRuntime(true)));
    return name == "forced-unroll";
  });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  PassManager<Unit> passes;
  if (Error error = builder.parsePassPipeline(passes, pipeline.str())) internalError(toString(std::move(error)));
  if constexpr (std::is_same_v<Unit, Module>) {
    passes.run(unit, modules);
  } else {
    passes.run(unit, functions);
  }
}

}  // namespace

void runLlvmPasses(Module& module, const Target& target, const Twine& pipeline) { run(module, target, pipeline); }
void runLlvmPasses(Function& function, const Target& target, const Twine& pipeline) { run(function, target, pipeline); }

void formLoops(Function& function, const Target& target) {
  run(function, target, "lower-switch");
  const LoopInfo loops{DominatorTree(function)};
  ReversePostOrderTraversal<const Function*> order(&function);
  // Where a block branches to two entries of a cycle, `fix-irreducible` moves the phi inputs of an edge that it keeps.
  if (containsIrreducibleCFG<const BasicBlock*>(order, loops))
    run(function, target, "break-crit-edges,fix-irreducible");
  run(function, target, "loop-simplify");
}

}  // namespace softwarp::compiler
