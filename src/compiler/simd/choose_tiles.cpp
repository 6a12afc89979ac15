// More parts in a chunk hide the latency of a loop's dependent operations, share its loads and its scalar work, and
// walk memory in longer runs. They cost registers and compile time, and where lanes diverge, idle parts are dragged
// along.

#include <cmath>

#include "compiler/simd/analysis/accesses.h"
#include "compiler/simd/analysis/pressure.h"
#include "compiler/simd/passes.h"

namespace softwarp::compiler {
namespace {

// Vector instructions, roughly, that a version may grow to. Code generation takes about 15 microseconds for each.
constexpr unsigned kCodeBudget = 640;
constexpr unsigned kMostParts = 16;

// Enough independent work for two pipes of latency 4.
constexpr unsigned kPartsToHideLatency = 8;
constexpr unsigned kPartsInDivergentLoop = 4;

// For weighing vector code against scalar code.
constexpr double kIterations = 16;
constexpr double kScalarCycles = 0.25;
constexpr double kGatherCyclesPerLane = 1.2;
constexpr double kMispredictionCycles = 3;

class TileChooser {
 public:
  TileChooser(const SimdKernel& kernel, Function& body, bool isFirstRegion)
      : kernel_(kernel),
        isFirstRegion_(isFirstRegion),
        granule_(needsWholeWarps(body) ? abi::kWarpSize : kernel.lanes.partLanes),
        narrow_(tilesOf(kernel.lanes, granule_, granule_).front()),
        shapes_(body, &narrow_),
        accesses_(shapes_, kernel.variant.facts.allocationBits) {}

  Tile choose(bool isRare) const {
    if (granule_ == narrow_.partLanes && isBetterScalar()) return {.block = narrow_.block};
    unsigned parts = std::min(kMostParts, kCodeBudget / std::max(1U, vectorWork(shapes_.order())));
    if (shapes_.loops().empty()) {
      if (!isRare && foldsInWholeBlock()) return tilesOf(kernel_.lanes, granule_, volume(narrow_.block)).back();
      parts = isRare ? 1 : std::min(parts, partsWithoutLoop());
    }
    for (const Loop* loop : shapes_.loops().getLoopsInPreorder()) {
      if (loop->isInnermost()) parts = std::min(parts, partsFor(*loop));
    }
    if (isRare || kernel_.lanes.runTimeSize) parts = std::min(parts, kPartsInDivergentLoop);
    return tilesOf(kernel_.lanes, granule_, parts * narrow_.partLanes).back();
  }

 private:
  const Access* accessAt(const Instruction& instruction) const {
    const Access* access = accesses_.of(&instruction);
    return access != nullptr && access->position() == &instruction ? access : nullptr;
  }

  bool isVectorWork(const Instruction& instruction) const {
    if (isa<LoadInst, StoreInst>(instruction)) return true;
    return !isa<PHINode>(instruction) && registersFor(&instruction, shapes_) != 0;
  }

  bool isOneLaneAtATime(const Instruction& instruction) const {
    if (const Access* access = accessAt(instruction)) {
      if (!access->isScattered(narrow_.partLanes) || shapes_.shapeOf(access->address.base).isVarying())
        return access->address.isVarying();
      return !access->address.isVarying() ||
             !all_of(access->address.terms, [&](const Term& term) { return isIndexLike(term.value, shapes_); });
    }
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
      return !shapes_.shapeOf(instruction.getOperand(0)).isUniform();
    return false;
  }

  // For one part.
  unsigned vectorWork(ArrayRef<BasicBlock*> blocks) const {
    unsigned work = 0;
    for (const BasicBlock* block : blocks) {
      for (const Instruction& instruction : *block) {
        const Access* access = accessAt(instruction);
        const bool isLong = access != nullptr && access->isScattered(narrow_.partLanes);
        work += isLong ? (access->address.isVarying() ? 12 : 2 * narrow_.partLanes) : isVectorWork(instruction) ? 1 : 0;
      }
    }
    return work;
  }

  bool divergesOnData(const BasicBlock* block) const {
    return shapes_.divergentBranches().contains(block) && !isIndexLike(block->getTerminator()->getOperand(0), shapes_);
  }

  // Code that is mostly gathers and scatters gains nothing from vectors, and under a mask it also pays for the idle
  // lanes. Both estimates are in cycles for the lanes of one part.
  bool isBetterScalar() const {
    const double lanes = narrow_.partLanes;
    double vector = 0;
    double scalar = 0;
    for (const BasicBlock* block : shapes_.order()) {
      const double frequency = std::pow(kIterations, shapes_.loops().getLoopDepth(block));
      const double activeShare = isThinned(block) ? 0.5 : 1;
      for (const Instruction& instruction : *block) {
        const bool differs = any_of(instruction.operand_values(),
                                    [&](const Value* operand) { return !shapes_.shapeOf(operand).isUniform(); });
        if (isa<PHINode, GetElementPtrInst, CastInst>(instruction) && !isVectorWork(instruction)) continue;
        const Access* access = accessAt(instruction);
        const double members = access != nullptr ? static_cast<double>(access->members.size()) : 1;
        vector += frequency * (isOneLaneAtATime(instruction) ? lanes * members * kGatherCyclesPerLane : 0.5);
        scalar += frequency * activeShare * lanes * (differs ? kScalarCycles : kScalarCycles / 2);
      }
      const Loop* loop = shapes_.loops().getLoopFor(block);
      if (divergesOnData(block) && (loop == nullptr || !loop->isLoopExiting(block)))
        scalar += frequency * lanes * kMispredictionCycles;
    }
    return scalar < vector && !touchesRunsInInnerLoop();
  }

  // What is a run of memory for a chunk is a cache line for each access when one thread runs on alone.
  bool touchesRunsInInnerLoop() const {
    unsigned deepest = 0;
    for (const BasicBlock* block : shapes_.order()) deepest = std::max(deepest, shapes_.loops().getLoopDepth(block));
    return any_of(shapes_.order(), [&](const BasicBlock* block) {
      return shapes_.loops().getLoopDepth(block) == deepest && any_of(*block, [&](const Instruction& instruction) {
               const Access* access = accessAt(instruction);
               return access != nullptr && !isOneLaneAtATime(instruction) && !access->address.lanes.isUniform() &&
                      !isa<GlobalVariable>(getUnderlyingObject(access->address.base));
             });
    });
  }

  // Whether a good part of the lanes is likely to be idle here. A kernel's first branch is its bounds check.
  bool isThinned(const BasicBlock* block) const {
    const Loop* loop = shapes_.loops().getLoopFor(block);
    if (loop != nullptr && any_of(loop->blocks(), [&](const BasicBlock* member) {
          return loop->isLoopExiting(member) && divergesOnData(member);
        }))
      return true;
    return shapes_.pendingAt(block).size() > (isFirstRegion_ ? 1 : 0) && loop == nullptr;
  }

  // `if (tid < 8)` is decided at compile time if the chunk is the whole block, and the idle parts are never written.
  bool foldsInWholeBlock() const {
    if (kernel_.lanes.runTimeSize || kernel_.tracksLanes) return false;
    const Tile whole = tilesOf(kernel_.lanes, granule_, volume(narrow_.block)).back();
    Function& body = *shapes_.order().front()->getParent();
    if (body.size() == 1 || vectorWork(shapes_.order()) * whole.parts() > 2 * kCodeBudget) return false;
    const ShapeAnalysis shapes(body, &whole);
    const auto& branches = shapes.divergentBranches();
    return !branches.empty() && all_of(branches, [&](const BasicBlock* block) {
      return shapes.shapeOf(block->getTerminator()->getOperand(0)).isConstant();
    });
  }

  // The processor overlaps one chunk with the next by itself, unless a chunk is longer than it can see.
  unsigned partsWithoutLoop() const {
    if (!shapes_.divergentBranches().empty()) return 1;
    const unsigned registers = kernel_.variant.target.vectorRegisters();
    return std::clamp(registers / (peakPressure(shapes_.order(), shapes_) + 2), 1U, 4U);
  }

  unsigned partsFor(const Loop& loop) const {
    const auto blocks =
        to_vector(make_filter_range(shapes_.order(), [&](const BasicBlock* block) { return loop.contains(block); }));
    unsigned carried = 0;
    for (const PHINode& phi : loop.getHeader()->phis()) carried += registersFor(&phi, shapes_);
    // Parts take their turn at each instruction, but temporaries can be scheduled apart, and invariants read from
    // memory.
    const unsigned peak = peakPressure(blocks, shapes_);
    const unsigned registers = kernel_.variant.target.vectorRegisters();
    const unsigned parts = std::max(1U, 2 * (registers - 4) / std::max(1U, carried + peak));
    if (any_of(blocks, [&](const BasicBlock* block) { return divergesOnData(block); }))
      return std::min(parts, kPartsInDivergentLoop);
    // In one row, a wider chunk also walks a longer run of memory before a grid-stride loop jumps.
    return narrow_.block[1] == 1 ? parts : std::min(parts, kPartsToHideLatency);
  }

  const SimdKernel& kernel_;
  const bool isFirstRegion_;
  const unsigned granule_;
  const Tile narrow_;
  const ShapeAnalysis shapes_;
  const Accesses accesses_;
};

}  // namespace

void chooseTiles(SimdKernel& kernel) {
  SmallVector<std::string> widths;
  for (Region& region : kernel.regions) {
    for (Version* version : region.versions()) {
      version->isRare = region.isResumption() || (region.isInterior != nullptr && version == &region.general);
      version->tile = TileChooser(kernel, *version->body, region.entry == abi::Wait::Ready).choose(version->isRare);
    }
    widths.push_back(std::to_string(region.versions().back()->tile.lanes()));
  }
  kernel.variant.info.widths = llvm::join(widths, ",");
}

}  // namespace softwarp::compiler
