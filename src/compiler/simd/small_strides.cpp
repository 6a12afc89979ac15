// Sorting networks, FFTs and scans pair each thread with elements a stride apart, and the stride doubles or halves from
// step to step:
//
//     position = 2 * tid - (tid & (stride - 1));
//
// From the length of a vector on, neighbouring lanes touch neighbouring elements. Below that they need a gather, unless
// the stride is a constant, when a shuffle does. So such a region gets a version for each of the small strides.

#include "compiler/simd/analysis/accesses.h"
#include "compiler/simd/passes.h"
#include "compiler/support/llvm_passes.h"

namespace softwarp::compiler {
namespace {

using namespace PatternMatch;

constexpr unsigned kLargestRegion = 400;  // instructions

// A parameter of the region or of the kernel.
struct Stride {
  Value* value;
  bool isExponent;
};

bool isUsedAsPowerOfTwo(Value* value) {
  return any_of(value->users(), [&](User* user) {
    const auto same = m_Specific(value);
    const auto isMask = [](User* other) { return match(other, m_And(m_Value(), m_Value())); };
    return match(user, m_c_Xor(same, m_Unless(m_Constant()))) ||
           (match(user, m_Add(same, m_AllOnes())) && any_of(user->users(), isMask)) ||
           (isa<Argument>(value) &&
            (match(user, m_Shift(same, m_ConstantInt())) || match(user, m_IDiv(same, m_Power2()))));
  });
}

bool isUsedAsExponent(Value* value) {
  return any_of(value->users(), [&](User* user) { return match(user, m_Shift(m_Value(), m_Specific(value))); });
}

SmallVector<Stride> candidatesIn(Function& body) {
  SmallVector<Value*> values(make_pointer_range(body.args()));
  copy_if(collect<LoadInst>(body), std::back_inserter(values), [](LoadInst* load) { return isRepeatable(*load); });
  SmallVector<Stride> candidates;
  for (Value* value : values) {
    if (!value->getType()->isIntegerTy() || value->getType()->getIntegerBitWidth() < 16) continue;
    if (isUsedAsPowerOfTwo(value) || isUsedAsExponent(value)) candidates.push_back({value, isUsedAsExponent(value)});
  }
  return candidates;
}

size_t varyingAccesses(Function& body, const SimdKernel& kernel) {
  const unsigned lanes = needsWholeWarps(body) ? abi::kWarpSize : kernel.lanes.partLanes;
  const Tile tile = tilesOf(kernel.lanes, lanes, lanes).back();
  const ShapeAnalysis shapes(body, &tile);
  const Accesses accesses(shapes, kernel.variant.facts.allocationBits);
  return count_if(instructions(body), [&](const Instruction& instruction) {
    return accesses.of(&instruction) != nullptr && accesses.of(&instruction)->address.isVarying();
  });
}

Version versionFor(const Region& region, Stride stride, unsigned exponent, const Target& target) {
  Version version = copyVersion(region, "stride");
  Constant* known = ConstantInt::get(stride.value->getType(), stride.isExponent ? exponent : 1U << exponent);
  IRBuilder<> test(BasicBlock::Create(known->getContext(), "", version.applies));
  Value* actual = nullptr;
  if (const auto* parameter = dyn_cast<Argument>(stride.value)) {
    version.body->getArg(parameter->getArgNo())->replaceAllUsesWith(known);
    actual = version.applies->getArg(parameter->getArgNo());
  } else {
    const auto* original = cast<LoadInst>(stride.value);
    for (LoadInst* load : collect<LoadInst>(*version.body)) {
      if (load->isIdenticalTo(original)) replaceAndErase(load, known);
    }
    actual = test.CreateLoad(known->getType(), original->getOperand(0));
  }
  test.CreateRet(test.CreateICmpEQ(actual, known));
  runLlvmPasses(*version.body, target,
                "instsimplify,simplifycfg<no-speculate-blocks;no-simplify-cond-branch>,early-cse<memssa>,adce");
  canonicalizeControlFlow(*version.body, target);
  return version;
}

void addVersions(SimdKernel& kernel, Region& region) {
  Function& body = *region.general.body;
  const SmallVector<Stride> candidates = candidatesIn(body);
  const size_t varying = candidates.empty() ? 0 : varyingAccesses(body, kernel);
  if (varying == 0) return;
  Variant& variant = kernel.variant;
  variant.info.improvable |= !variant.facts.isHot;
  if (!variant.facts.isHot) return;

  for (const Stride stride : candidates) {
    for (unsigned exponent = 0; 1U << exponent < kernel.lanes.partLanes; ++exponent) {
      const Version version = versionFor(region, stride, exponent, variant.target);
      if (varyingAccesses(*version.body, kernel) < varying) {
        region.special.push_back(version);
      } else {
        discard(version);
      }
    }
    if (!region.special.empty()) return;
  }
}

}  // namespace

void versionSmallStrides(SimdKernel& kernel) {
  if (kernel.lanes.runTimeSize) return;
  for (Region& region : kernel.regions) {
    if (!region.isResumption() && region.general.body->getInstructionCount() <= kLargestRegion)
      addVersions(kernel, region);
  }
}

}  // namespace softwarp::compiler
