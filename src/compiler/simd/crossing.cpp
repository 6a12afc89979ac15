#include "compiler/simd/crossing.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/EquivalenceClasses.h>

#include "compiler/simd/analysis/shape_analysis.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

constexpr StringLiteral kRestorePrefix = "softwarp.restore.";
constexpr StringLiteral kLaneArrayName = "lanes.";

// Index arithmetic is worth much recomputing: it is mostly scalar, and a kept index makes every access a gather.
constexpr unsigned kRecomputeLimit = 64;
constexpr unsigned kDivisionCost = 8;

// The values that are live on each cut, in program order.
std::vector<SetVector<Instruction*>> findLive(const ShapeAnalysis& shapes, ArrayRef<CutEdge> cuts) {
  DenseMap<const BasicBlock*, unsigned> cutBefore;
  for (const auto& [number, cut] : enumerate(cuts)) cutBefore[cut.after] = number;
  std::vector<SetVector<Instruction*>> live(cuts.size());
  for (BasicBlock* home : shapes.order()) {
    for (Instruction& value : *home) {
      SmallPtrSet<const BasicBlock*, 8> liveIn;
      SmallVector<const BasicBlock*> pending;
      const auto reach = [&](const BasicBlock* block) {
        if (block != home && liveIn.insert(block).second) pending.push_back(block);
      };
      for (const Use& use : value.uses()) {
        const auto* phi = dyn_cast<PHINode>(use.getUser());
        reach(phi != nullptr ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent());
      }
      while (!pending.empty()) {
        const BasicBlock* block = pending.pop_back_val();
        if (const auto cut = cutBefore.find(block); cut != cutBefore.end()) live[cut->second].insert(&value);
        for_each(predecessors(block), reach);
      }
    }
  }
  return live;
}

class Carrier {
 public:
  explicit Carrier(SimdKernel& kernel) : kernel_(kernel), shapes_(kernel.function(), nullptr) {
    for (BasicBlock* block : shapes_.order()) {
      for (const Instruction& instruction : *block) considerRecomputing(instruction);
    }
  }

  void carry(ArrayRef<CutEdge> cuts) {
    const auto live = findLive(shapes_, cuts);
    shareArrays(live);
    std::vector<MapVector<Instruction*, Value*>> resumed(cuts.size());
    for (const auto& [cut, values, copies] : zip(cuts, live, resumed)) {
      IRBuilder<> builder(&cut.after->front());
      for (Instruction* value : values) resume(builder, cut, value, copies);
    }
    DenseMap<Instruction*, AllocaInst*> variables;
    for (const auto& copies : resumed) {
      for (Instruction* value : make_first_range(copies)) {
        if (!variables.contains(value)) variables[value] = DemoteRegToStack(*value);
      }
    }
    for (const auto& copies : resumed) {
      for (const auto& [value, copy] : copies) {
        IRBuilder<>(cast<Instruction>(copy)->getNextNode()).CreateStore(copy, variables[value]);
      }
    }
  }

 private:
  struct Recipe {
    unsigned cost = 1;
    bool usesKept = false;
  };

  bool isBlockUniform(const Value* value) const {
    return kernel_.barriersAligned && shapes_.shapeOf(value).isUniform();
  }

  void considerRecomputing(const Instruction& instruction) {
    if (!isRepeatable(instruction)) return;
    Recipe recipe = {.cost = instruction.isIntDivRem() ? kDivisionCost : 1};
    for (const Value* operand : instruction.operands()) {
      if (!isa<Instruction>(operand)) continue;
      const auto known = recipes_.find(operand);
      if (known == recipes_.end() && !isBlockUniform(operand)) return;
      recipe.cost += known != recipes_.end() ? known->second.cost : 0;
      recipe.usesKept |= known == recipes_.end() || known->second.usesKept;
    }
    if (recipe.cost <= kRecomputeLimit && !(recipe.usesKept && isBlockUniform(&instruction)))
      recipes_[&instruction] = recipe;
  }

  // A sum is one value at the top of its loop and another at the bottom. In one array, it is never copied between them.
  void shareArrays(ArrayRef<SetVector<Instruction*>> live) {
    DenseMap<const Value*, BitVector> cutsOf;  // by the leader of a class
    for (const auto& [cut, values] : enumerate(live)) {
      for (const Instruction* value : values) cutsOf.try_emplace(value, live.size()).first->second.set(cut);
    }
    const auto isByLane = [&](const Value* value) {
      return isa<Instruction>(value) && !recipes_.contains(value) && !isBlockUniform(value);
    };
    const std::vector<PHINode*> phis = collect<PHINode>(kernel_.function());
    for (const PHINode* phi : make_filter_range(phis, isByLane)) {
      for (const Value* incoming : make_filter_range(phi->incoming_values(), isByLane)) {
        BitVector cuts = cutsOf.lookup(sharing_.getOrInsertLeaderValue(phi));
        const BitVector others = cutsOf.lookup(sharing_.getOrInsertLeaderValue(incoming));
        if (!cuts.anyCommon(others)) cutsOf[*sharing_.unionSets(phi, incoming)] = cuts |= others;
      }
    }
  }

  Value* resume(IRBuilder<>& builder, const CutEdge& cut, Instruction* value, MapVector<Instruction*, Value*>& copies) {
    if (Value* known = copies.lookup(value)) return known;
    Value* copy = nullptr;
    if (recipes_.contains(value)) {
      Instruction* clone = value->clone();
      for (Use& operand : clone->operands()) {
        if (auto* source = dyn_cast<Instruction>(operand)) operand.set(resume(builder, cut, source, copies));
      }
      copy = builder.Insert(clone, value->getName());
    } else {
      IRBuilder<> saver(cut.before->getTerminator());
      copy = cut.isAlignedBarrier && isBlockUniform(value) ? keepOnce(saver, builder, value)
                                                           : keepByLane(saver, builder, value);
    }
    return copies[value] = copy;
  }

  Value* keepOnce(IRBuilder<>& saver, IRBuilder<>& restorer, Instruction* value) {
    const auto [entry, isNew] = blockVariables_.try_emplace(value, kernel_.blockVariables.size());
    if (isNew) kernel_.blockVariables.push_back(value->getType());
    createSave(saver, entry->second, value);
    FunctionCallee restore =
        value->getModule()->getOrInsertFunction((kRestorePrefix + Twine(entry->second)).str(), value->getType());
    Value* restored = restorer.CreateCall(restore, {}, value->getName());
    // A loop counter's alignment is what proves that `k0 + tx` does not wrap.
    const Shape& shape = shapes_.shapeOf(value);
    if (!value->getType()->isIntegerTy(32) || shape.isConstant() || shape.bases().zeroBits == 0) return restored;
    return restorer.CreateAnd(restored, maskTrailingZeros<uint32_t>(shape.bases().zeroBits));
  }

  Value* keepByLane(IRBuilder<>& saver, IRBuilder<>& restorer, Instruction* value) {
    Type* type = value->getType()->isIntegerTy(1) ? saver.getInt8Ty() : value->getType();
    GlobalVariable*& array = laneArrays_[sharing_.getOrInsertLeaderValue(value)];
    if (array == nullptr) array = allocateLaneArray(kernel_, "value", type);
    saver.CreateStore(saver.CreateZExtOrBitCast(value, type), createLaneElement(saver, kernel_, array, type));
    Value* restored = restorer.CreateLoad(type, createLaneElement(restorer, kernel_, array, type), value->getName());
    return restorer.CreateTruncOrBitCast(restored, value->getType());
  }

  SimdKernel& kernel_;
  ShapeAnalysis shapes_;
  DenseMap<const Value*, Recipe> recipes_;
  DenseMap<const Value*, unsigned> blockVariables_;
  EquivalenceClasses<const Value*> sharing_;
  DenseMap<const Value*, GlobalVariable*> laneArrays_;
};

}  // namespace

std::optional<unsigned> restoredVariable(const Value* value) {
  StringRef name = calleeName(value);
  if (!name.consume_front(kRestorePrefix)) return std::nullopt;
  return std::stoul(name.str());
}

void createSave(IRBuilderBase& builder, unsigned variable, Value* value) {
  auto* type = FunctionType::get(builder.getVoidTy(), builder.getInt32Ty(), /*isVarArg=*/true);
  CallInst* save = builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(kSaveBuiltin, type),
                                      {builder.getInt32(variable), value});
  save->setOnlyAccessesInaccessibleMemory();
  save->addFnAttr(Attribute::NoMerge);
}

GlobalVariable* allocateLaneArray(const SimdKernel& kernel, const Twine& name, Type* type) {
  return kernel.allocateFrame(kLaneArrayName + name,
                              kernel.function().getDataLayout().getTypeAllocSize(type) * kernel.lanes.slots());
}

Value* createLaneElement(IRBuilderBase& builder, const SimdKernel& kernel, GlobalVariable* array, Type* type) {
  return builder.CreateInBoundsGEP(type, array,
                                   builder.CreateZExt(createSlot(builder, kernel.lanes), builder.getInt64Ty()));
}

void carryValuesAcross(SimdKernel& kernel, ArrayRef<CutEdge> cuts) { Carrier(kernel).carry(cuts); }

bool isIndexedByLane(const Value* object) {
  return isa_and_nonnull<GlobalVariable>(object) &&
         object->getName().starts_with((kFramePrefix + kLaneArrayName).str());
}

// Each lane leaves a region once, so nothing writes an array between its restore and such a save.
void dropRedundantSaves(Function& region) {
  using namespace PatternMatch;
  for (StoreInst* save : collect<StoreInst>(region)) {
    const Value* array = getUnderlyingObject(save->getPointerOperand());
    if (!isIndexedByLane(array)) continue;
    Value* saved = save->getValueOperand();
    match(saved, m_ZExt(m_Trunc(m_Value(saved))));
    const auto* restore = dyn_cast<LoadInst>(saved);
    if (restore != nullptr && getUnderlyingObject(restore->getPointerOperand()) == array) save->eraseFromParent();
  }
}

// Saves come last in a region, so a restore can wait as long as it likes.
void sinkRestores(Function& region) {
  const DominatorTree dominators(region);
  const LoopInfo loops(dominators);
  for (LoadInst* restore : collect<LoadInst>(region)) {
    if (restore->use_empty() || !isIndexedByLane(getUnderlyingObject(restore->getPointerOperand()))) continue;
    BasicBlock* block = nullptr;
    for (const Use& use : restore->uses()) {
      const auto* phi = dyn_cast<PHINode>(use.getUser());
      BasicBlock* user = phi != nullptr ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent();
      block = block == nullptr ? user : dominators.findNearestCommonDominator(block, user);
    }
    while (loops.getLoopFor(block) != nullptr) block = dominators.getNode(block)->getIDom()->getBlock();
    if (block != restore->getParent()) restore->moveBefore(block->getFirstInsertionPt());
  }
}

}  // namespace softwarp::compiler
