// gdb should show what CUDA source can name. Indices and shared variables have no fixed address, so each function gets
// them as local variables.

#include <llvm/IR/DIBuilder.h>

#include "compiler/support/builtins.h"
#include "compiler/support/places.h"
#include "compiler/threads/passes.h"

namespace softwarp::compiler {
namespace {

constexpr std::array<std::pair<StringLiteral, Index>, 4> kIndexVariables = {{{"threadIdx", Index::Thread},
                                                                             {"blockIdx", Index::Block},
                                                                             {"blockDim", Index::BlockSize},
                                                                             {"gridDim", Index::GridSize}}};

class Describer {
 public:
  explicit Describer(Function& function)
      : scope_(function.getSubprogram()),
        debug_(*function.getParent(), true, scope_->getUnit()),
        builder_(function.getContext()) {
    builder_.SetInsertPointPastAllocas(&function);
    builder_.SetCurrentDebugLocation({});
  }

  void describeIndices() {
    constexpr uint64_t kBits = 32;
    DIType* coordinate = debug_.createBasicType("unsigned int", kBits, dwarf::DW_ATE_unsigned);
    SmallVector<Metadata*> members;
    for (const auto& [dimension, name] : enumerate(std::array{"x", "y", "z"})) {
      members.push_back(debug_.createMemberType(nullptr, name, nullptr, 0, kBits, 0, dimension * kBits,
                                                DINode::FlagZero, coordinate));
    }
    DIType* type = debug_.createStructType(nullptr, "", nullptr, 0, kDimensions * kBits, 0, DINode::FlagZero, nullptr,
                                           debug_.getOrCreateArray(members));
    for (const auto& [name, index] : kIndexVariables) {
      AllocaInst* copy = builder_.CreateAlloca(ArrayType::get(builder_.getInt32Ty(), kDimensions));
      for (unsigned dimension = 0; dimension < kDimensions; ++dimension) {
        builder_.CreateStore(createIndexRead(builder_, index, dimension),
                             builder_.CreateConstGEP1_32(builder_.getInt32Ty(), copy, dimension));
      }
      declare(copy, name, type, {});
    }
  }

  void describe(GlobalVariable& variable, const DIGlobalVariable& source) {
    const auto* owner = dyn_cast_or_null<DILocalScope>(source.getScope());
    if (source.getName().empty() || (owner != nullptr && owner->getSubprogram() != scope_)) return;
    const auto isSameName = [&](const DINode* node) {
      return isa<DILocalVariable>(node) && cast<DILocalVariable>(node)->getName() == source.getName();
    };
    if (any_of(scope_->getRetainedNodes(), isSameName)) return;
    AllocaInst* address = builder_.CreateAlloca(builder_.getPtrTy());
    builder_.CreateStore(&variable, address);
    declare(address, source.getName(), source.getType(), {dwarf::DW_OP_deref});
  }

 private:
  void declare(AllocaInst* storage, StringRef name, DIType* type, ArrayRef<uint64_t> location) {
    DILocalVariable* variable = debug_.createAutoVariable(scope_, name, scope_->getFile(), scope_->getLine(), type);
    debug_.insertDeclare(storage, variable, debug_.createExpression(location),
                         DILocation::get(builder_.getContext(), scope_->getLine(), 0, scope_),
                         builder_.GetInsertPoint());
  }

  DISubprogram* scope_;
  DIBuilder debug_;
  IRBuilder<> builder_;
};

}  // namespace

void describeForDebugger(Variant& variant) {
  if (!variant.isDebug()) return;
  Module& module = *variant.module;
  for (Function* function : definedFunctions(module)) {
    if (function->getSubprogram() == nullptr) continue;
    Describer describer(*function);
    describer.describeIndices();
    for (GlobalVariable& variable : module.globals()) {
      SmallVector<DIGlobalVariableExpression*> sources;
      variable.getDebugInfo(sources);
      if (placementOf(&variable) && !sources.empty()) describer.describe(variable, *sources.front()->getVariable());
    }
  }
  // Otherwise these would also show, as optimized out.
  for (DICompileUnit* unit : module.debug_compile_units()) {
    unit->replaceGlobalVariables(nullptr);
    unit->replaceImportedEntities(nullptr);
  }
}

}  // namespace softwarp::compiler
