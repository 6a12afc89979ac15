#include "compiler/simd/analysis/shape_analysis.h"

#include "compiler/simd/analysis/shape_rules.h"
#include "compiler/support/block_order.h"

namespace softwarp::compiler {

ShapeAnalysis::ShapeAnalysis(Function& function, const Tile* tile) : layout_(function.getDataLayout()) {
  if (tile != nullptr) tile_ = *tile;
  const DominatorTree dominators(function);
  loops_.analyze(dominators);
  order_ = convergenceOrder(function, dominators, loops_);
  // Everything starts as uniform as it could be, and only ever becomes less so.
  do {
    propagate();
  } while (updateDivergence());
}

const Shape& ShapeAnalysis::shapeOf(const Value* value) const {
  const auto known = shapes_.find(value);
  return known != shapes_.end() ? known->second : shapes_[value] = ShapeRules::uniformValue(value, layout_);
}

void ShapeAnalysis::propagate() {
  const auto lookUp = [&](const Value* value) -> const Shape& { return shapeOf(value); };
  const ShapeRules rules(tile_ ? &*tile_ : nullptr, lookUp);
  for (bool changed = true; changed;) {
    for (const BasicBlock* block : order_) {
      for (const Instruction& instruction : *block) {
        if (const auto* phi = dyn_cast<PHINode>(&instruction)) {
          updatePhi(*phi);
        } else if (!tile_ && isa<LoadInst>(instruction) && instruction.hasMetadata(kInTurnMark)) {
          shapes_[&instruction] = Shape::varying();
        } else if (!instruction.getType()->isVoidTy()) {
          shapes_[&instruction] = rules.apply(instruction);
        }
      }
    }
    // Only a loop's header can have been visited before one of its inputs.
    changed = false;
    for (const Loop* loop : loops_.getLoopsInPreorder()) {
      for (const PHINode& phi : loop->getHeader()->phis()) changed |= updatePhi(phi);
    }
  }
}

bool ShapeAnalysis::updatePhi(const PHINode& phi) {
  const auto previous = shapes_.find(&phi);
  std::optional<Shape> shape;
  if (previous != shapes_.end() && loops_.isLoopHeader(phi.getParent())) shape = previous->second;
  for (const Value* incoming : phi.incoming_values()) {
    if (isa<UndefValue>(incoming) || (isa<Instruction>(incoming) && !shapes_.contains(incoming))) continue;
    shape = join(shape.value_or(shapeOf(incoming)), shapeOf(incoming), tile_ ? tile_->lanes() : 1);
  }
  if (!shape) shape = ShapeRules::uniformValue(PoisonValue::get(phi.getType()), layout_);
  if (joins_.contains(phi.getParent())) shape = Shape::varying();
  if (tile_) shape = ShapeRules(&*tile_, {}).limited(*shape, phi.getType());
  const bool changed = previous == shapes_.end() || !previous->second.hasSameLanes(*shape);
  shapes_[&phi] = *shape;
  return changed;
}

bool ShapeAnalysis::updateDivergence() {
  const size_t known = divergent_.size();
  for (const BasicBlock* block : order_) {
    const auto* branch = dyn_cast<BranchInst>(block->getTerminator());
    if (branch != nullptr && branch->isConditional() && !shapeOf(branch->getCondition()).isUniform())
      divergent_.insert(block);
  }
  if (divergent_.size() == known) return false;

  const Schedule schedule(order_, divergent_);
  for (const unsigned index : schedule.order()) {
    const Step& step = schedule.step(index);
    const BasicBlock* block = schedule.block(step.block);
    pending_[block] = map_to_vector(step.pending, [&](unsigned number) { return schedule.block(number); });
    for (const BasicBlock* successor : successors(block)) {
      if (schedule.joins(step, successor)) joins_.insert(successor);
    }
  }
  return true;
}

void ShapeAnalysis::print(raw_ostream& stream) const {
  for (const BasicBlock* block : order_) {
    for (const Instruction& instruction : *block) {
      if (instruction.hasName())
        stream << "; %" << instruction.getName() << ": " << shapeOf(&instruction).describe(tile_->lanes()) << '\n';
    }
    if (divergent_.contains(block)) stream << "; branch in " << block->getName() << ": divergent\n";
  }
}

}  // namespace softwarp::compiler
