// Follows a region's schedule. Each block has a mask, of the lanes that stand at it, and each phi has a variable, into
// which lanes put their value as they go to its block.

#include "compiler/simd/widen/region.h"

#include "compiler/simd/widen/agreement.h"
#include "compiler/simd/widen/operations.h"
#include "compiler/support/errors.h"

namespace softwarp::compiler {
namespace {

size_t instructionsIn(const Schedule& schedule) {
  size_t count = 0;
  for (const unsigned index : schedule.order()) count += schedule.block(schedule.step(index).block)->size();
  return count;
}

// Lanes nearly always agree on a bounds check, and on going round a loop again; on a test of their data they seldom do.
// Each test for agreement costs a masked copy of the code that it guards, so later ones go first if there are too many.
Schedule chooseSchedule(const ShapeAnalysis& shapes, bool isRare) {
  Schedule plain(shapes.order(), shapes.divergentBranches());
  SmallVector<const BasicBlock*> worthTesting;
  for (const BasicBlock* block : shapes.order()) {
    if (isRare || !shapes.divergentBranches().contains(block)) continue;
    const Loop* loop = shapes.loops().getLoopFor(block);
    if ((loop != nullptr && loop->isLoopExiting(block)) || isIndexLike(block->getTerminator()->getOperand(0), shapes))
      worthTesting.push_back(block);
  }
  const size_t limit = (3 * instructionsIn(plain)) + 100;
  for (size_t count = worthTesting.size(); count != 0; count /= 2) {
    const Schedule::Branches tested(worthTesting.begin(), worthTesting.begin() + count);
    Schedule copied(shapes.order(), shapes.divergentBranches(), &tested);
    if (instructionsIn(copied) <= limit) return copied;
  }
  return plain;
}

class RegionWidener {
 public:
  RegionWidener(IRBuilder<>& builder, SimdKernel& kernel, const Version& version, const ChunkInputs& inputs)
      : builder_(builder),
        kernel_(kernel),
        inputs_(inputs),
        isRare_(version.isRare),
        shapes_(*version.body, &version.tile),
        accesses_(shapes_, kernel.variant.facts.allocationBits),
        schedule_(chooseSchedule(shapes_, version.isRare)),
        chunk_(builder, kernel.variant.target, shapes_) {
    for (const auto& [parameter, value] : zip(version.body->args(), inputs.parameters))
      chunk_.bind(&parameter, {value});
    findNeeded();
  }

  void run() {
    DenseSet<unsigned> passed;
    for (const unsigned index : schedule_.order()) {
      passed.insert(index);
      for (const Jump* jump : schedule_.step(index).jumps()) {
        if (passed.contains(jump->step)) arrivalAt(jump->step).inLoop = true;
      }
    }
    builder_.CreateBr(arrivalAt(0).block);
    done_ = chunk_.createBlock("chunk.done");
    // A step that constant masks never lead to is left out.
    for (const unsigned index : schedule_.order()) {
      if (arrivals_.contains(index)) widenStep(index);
    }
    builder_.SetInsertPoint(done_);
  }

 private:
  using Masks = std::map<unsigned, Values>;  // by block

  struct Arrival {
    BasicBlock* block = nullptr;
    std::optional<Masks> masks;  // those on which all jumps so far agree, which keeps constants in sight
    bool inLoop = false;
  };

  // What lanes take with them to a successor.
  struct Departure {
    BasicBlock* successor;
    SmallVector<std::pair<PHINode*, Values>> values;
  };

  Arrival& arrivalAt(unsigned index) {
    Arrival& arrival = arrivals_[index];
    if (arrival.block == nullptr)
      arrival.block = chunk_.createBlock(schedule_.block(schedule_.step(index).block)->getName());
    return arrival;
  }

  // An access reads the terms of its address, so the arithmetic that led to its pointer is mostly not needed.
  void findNeeded() {
    SmallVector<Instruction*> work;
    const auto need = [&](Value* value, const BasicBlock* where) {
      auto* instruction = dyn_cast<Instruction>(value);
      if (instruction == nullptr || shapes_.shapeOf(value).isConstant()) return;
      if (instruction->getParent() != where) chunk_.exportValue(instruction);
      if (needed_.insert(instruction).second) work.push_back(instruction);
    };
    for (BasicBlock* block : shapes_.order()) {
      for (Instruction& instruction : *block) {
        if (instruction.isTerminator() || instruction.mayHaveSideEffects() || isa<LoadInst>(instruction)) {
          needed_.insert(&instruction);
          work.push_back(&instruction);
        }
      }
    }
    while (!work.empty()) {
      Instruction* user = work.pop_back_val();
      const Access* access = accesses_.of(user);
      const Address* address = access != nullptr ? &access->address : accesses_.prefetchedBy(user);
      if (address != nullptr) {
        need(address->base, user->getParent());
        for (const Term& term : address->terms) need(term.value, user->getParent());
        if (access == nullptr) continue;
      }
      for (const Use& operand : user->operands()) {
        const bool isAddress = access != nullptr && operand.getOperandNo() == user->getNumOperands() - 1;
        if (isAddress &&
            (access->isStore() || shapes_.shapeOf(user).isVarying() || access->address.anchored() == nullptr))
          continue;
        need(operand, isa<PHINode>(user) ? cast<PHINode>(user)->getIncomingBlock(operand) : user->getParent());
      }
      if (const auto* branch = dyn_cast<BranchInst>(user); branch != nullptr && branch->isConditional()) {
        for (Value* input : scalarAgreementInputs(shapes_, branch->getCondition(), likelySide(*branch) == 0)
                                .value_or(SmallVector<Value*>()))
          need(input, user->getParent());
      }
    }
  }

  Values maskAt(unsigned block, const Masks& masks) {
    const auto known = masks.find(block);
    return known != masks.end() ? known->second : maskVariables_[block].read(builder_, chunk_.uniformMask(false));
  }

  void widenStep(unsigned index) {
    const Step& step = schedule_.step(index);
    const Arrival& arrival = arrivals_[index];
    builder_.SetInsertPoint(arrival.block);
    masks_ = arrival.inLoop ? Masks() : arrival.masks.value_or(Masks());
    chunk_.startBlock();
    chunk_.mask = step.hasAllLanes() ? chunk_.uniformMask(true) : maskAt(step.block, masks_);
    masks_.erase(step.block);
    if (step.skip && !leaveIf(builder_.CreateNot(chunk_.any(chunk_.mask)), [&] { jump(*step.skip, masks_); })) return;

    BasicBlock* block = schedule_.block(step.block);
    for (Instruction& instruction : *block) {
      builder_.SetCurrentDebugLocation(instruction.getDebugLoc());
      if (!instruction.isTerminator() && needed_.contains(&instruction)) widenInstruction(instruction);
    }
    if (auto* branch = dyn_cast<BranchInst>(block->getTerminator())) {
      widenBranch(step, *branch);
    } else {
      builder_.CreateBr(done_);
    }
  }

  void widenInstruction(Instruction& instruction) {
    if (const Access* access = accesses_.of(&instruction)) {
      if (access->position() == &instruction && widenAccess(chunk_, *access) && !isRare_)
        kernel_.variant.info.gathers.push_back(userLine(instruction));
    } else if (const Address* ahead = accesses_.prefetchedBy(&instruction)) {
      if (chunk_.allActive()) widenPrefetch(chunk_, instruction, *ahead);
    } else if (calleeName(&instruction) == kSaveBuiltin) {
      builder_.CreateStore(chunk_.lastActive(instruction.getOperand(1)),
                           inputs_.blockVariables[cast<ConstantInt>(instruction.getOperand(0))->getZExtValue()]);
    } else if (isa<FenceInst>(instruction)) {
      createCopy(builder_, instruction, {});
    } else {
      chunk_.define(&instruction, resultOf(instruction));
    }
  }

  Values resultOf(Instruction& instruction) {
    if (auto* phi = dyn_cast<PHINode>(&instruction)) return phiVariables_[phi].read(builder_, chunk_.placeholder(phi));
    if (const auto wait = asWait(&instruction)) return widenCollective(chunk_, *wait);
    if (const auto read = asIndexRead(&instruction); read && read->index == Index::Lane)
      return {inputs_.origin[read->dimension]};
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return widenAtomic(chunk_, instruction);
    if (instruction.getType()->isVoidTy()) return widenLaneByLane(chunk_, instruction);
    if (!shapes_.shapeOf(&instruction).isVarying()) return widenByGroup(chunk_, instruction);
    auto vectors = widenArithmetic(chunk_, instruction);
    return vectors ? *vectors : widenLaneByLane(chunk_, instruction);
  }

  void widenBranch(const Step& step, BranchInst& branch) {
    const auto departures = map_to_vector(
        successors(&branch), [&](BasicBlock* successor) { return departureTo(successor, branch.getParent()); });
    const auto allGo = [&](unsigned successor) {
      return [&, successor] {
        Masks masks = masks_;
        send(step, departures[successor], chunk_.mask, masks);
        jump(*step.together[successor], masks);
      };
    };
    if (branch.isUnconditional()) return allGo(0)();
    MDNode* weights = branch.getMetadata(LLVMContext::MD_prof);
    if (!step.split) {
      if (leaveIf(chunk_.lane(branch.getCondition(), 0), allGo(0), weights)) allGo(1)();
      return;
    }

    const unsigned likely = likelySide(branch);
    MDNode* mostly = MDBuilder(builder_.getContext()).createBranchWeights(16, 1);
    Value* agreement = step.together[0] && chunk_.tile.parts() > 1
                           ? createScalarAgreement(chunk_, branch.getCondition(), likely == 0)
                           : nullptr;
    if (agreement != nullptr && !leaveIf(agreement, allGo(likely), mostly)) return;

    const Values condition = chunk_.vectors(branch.getCondition());
    const std::array<Values, 2> lanes = {chunk_.intersect(chunk_.mask, condition),
                                         chunk_.intersect(chunk_.mask, chunk_.invert(condition))};
    const auto leaveIfAllGo = [&](unsigned side, MDNode* weights) {
      return leaveIf(builder_.CreateNot(chunk_.any(lanes[1 - side])), allGo(side), weights);
    };
    if (step.together[0] &&
        ((agreement == nullptr && !leaveIfAllGo(likely, mostly)) || !leaveIfAllGo(1 - likely, nullptr)))
      return;
    for (const auto& [departure, going] : zip(departures, lanes)) send(step, departure, going, masks_);
    jump(*step.split, masks_);
  }

  // The side that stays in a loop, or that has work to do before the other.
  unsigned likelySide(const BranchInst& branch) const {
    return schedule_.numberOf(branch.getSuccessor(0)) < schedule_.numberOf(branch.getSuccessor(1)) ? 0 : 1;
  }

  // Writes `leave`, which ends in a jump, for when `condition` holds. Returns false if it always does.
  bool leaveIf(Value* condition, function_ref<void()> leave, MDNode* weights = nullptr) {
    if (const auto* known = dyn_cast<ConstantInt>(condition)) {
      if (known->isOne()) leave();
      return known->isZero();
    }
    BasicBlock* leaving = chunk_.createBlock("");
    BasicBlock* staying = chunk_.createBlock("");
    builder_.CreateCondBr(condition, leaving, staying, weights);
    builder_.SetInsertPoint(leaving);
    leave();
    builder_.SetInsertPoint(staying);
    return true;
  }

  Departure departureTo(BasicBlock* successor, BasicBlock* from) {
    Departure departure = {successor, {}};
    for (PHINode& phi : successor->phis()) {
      Value* incoming = phi.getIncomingValueForBlock(from);
      if (needed_.contains(&phi) && !isa<UndefValue>(incoming))
        departure.values.emplace_back(&phi, chunk_.as(incoming, shapes_.shapeOf(&phi)));
    }
    return departure;
  }

  void send(const Step& step, const Departure& departure, Values lanes, Masks& masks) {
    const bool joins = schedule_.joins(step, departure.successor);
    for (auto [phi, values] : departure.values) {
      Variable& variable = phiVariables_[phi];
      if (joins && shapes_.shapeOf(phi).isVarying()) {
        const Values waiting = variable.read(builder_, values);
        for (const auto& [item, value] : enumerate(values))
          value = builder_.CreateSelect(lanes[item % lanes.size()], value, waiting[item]);
      }
      variable.write(builder_, values);
    }
    const unsigned target = schedule_.numberOf(departure.successor);
    if (joins) {
      for (const auto& [part, waiting] : zip(lanes, maskAt(target, masks))) part = builder_.CreateOr(part, waiting);
    }
    maskVariables_[target].write(builder_, lanes);
    masks[target] = std::move(lanes);
  }

  void jump(const Jump& jump, Masks masks) {
    const Step& target = schedule_.step(jump.step);
    for (const unsigned block : target.pending) {
      if (!binary_search(jump.occupied, block))
        maskVariables_[block].write(builder_, masks[block] = chunk_.uniformMask(false));
    }
    Arrival& arrival = arrivalAt(jump.step);
    const auto differs = [&](const auto& mask) {
      const auto known = arrival.masks->find(mask.first);
      return known == arrival.masks->end() || known->second != mask.second;
    };
    if (arrival.masks) std::erase_if(masks, differs);
    arrival.masks = std::move(masks);
    builder_.CreateBr(arrival.block);
  }

  IRBuilder<>& builder_;
  SimdKernel& kernel_;
  const ChunkInputs& inputs_;
  const bool isRare_;
  const ShapeAnalysis shapes_;
  const Accesses accesses_;
  const Schedule schedule_;
  Chunk chunk_;
  DenseSet<const Instruction*> needed_;
  std::map<unsigned, Arrival> arrivals_;
  std::map<unsigned, Variable> maskVariables_;
  std::map<const PHINode*, Variable> phiVariables_;
  Masks masks_;
  BasicBlock* done_ = nullptr;
};

}  // namespace

void widenRegion(IRBuilder<>& builder, SimdKernel& kernel, const Version& version, const ChunkInputs& inputs) {
  RegionWidener(builder, kernel, version, inputs).run();
}

}  // namespace softwarp::compiler
