#include "compiler/simd/analysis/accesses.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ScopedNoAliasAA.h>

#include "compiler/simd/analysis/shape_rules.h"

namespace softwarp::compiler {
namespace {

constexpr size_t kOpenLimit = 32;

bool fitsVectors(const Instruction& instruction) {
  return isa<LoadInst, StoreInst>(instruction) && ShapeRules::fitsVectors(getLoadStoreType(&instruction));
}

// Whether one thread could tell if the two changed places.
bool conflicts(const Access& group, const Access& other) {
  if (!group.isStore() && !other.isStore()) return false;
  if (group.address.differsOnlyByConstant(other.address)) {
    // A load is moved up past earlier accesses, to which its bytes are not yet known; a store is moved down.
    const int64_t start = other.address.constant - group.address.constant;
    return !group.isStore() || any_of(group.members, [&](const Access::Member& member) {
      return member.offset < start + other.elementBytes() && start < member.offset + group.elementBytes();
    });
  }
  const Value* first = getUnderlyingObject(group.address.base);
  const Value* second = getUnderlyingObject(other.address.base);
  if (first != second && (isa<GlobalVariable>(first) && isa<GlobalVariable>(second))) return false;
  return ScopedNoAliasAAResult::mayAliasInScopes(group.first()->getMetadata(LLVMContext::MD_alias_scope),
                                                 other.first()->getMetadata(LLVMContext::MD_noalias));
}

// The distance between the nearest two addresses of a group of lanes; empty if each group has one address.
std::optional<int64_t> leastStride(const Shape& lanes, unsigned partLanes) {
  std::optional<int64_t> least;
  for (unsigned lane = 1; lane < partLanes; ++lane) {
    const int64_t stride = std::abs(lanes.offset(lane) - lanes.offset(lane - 1));
    if (stride != 0 && lanes.group(lane) == lanes.group(lane - 1)) least = std::min(least.value_or(stride), stride);
  }
  return least;
}

// Only fields of one element belong together. `a[i]` and `a[i + 1]` are each a whole vector already.
bool canJoin(const Access& group, const Access& next, unsigned partLanes) {
  if (group.isStore() != next.isStore() || group.type() != next.type() ||
      !group.address.differsOnlyByConstant(next.address))
    return false;
  const int64_t offset = next.address.constant - group.address.constant;
  const int64_t bytes = group.elementBytes();
  int64_t stride = bytes * partLanes;
  if (!group.address.isVarying()) stride = std::min(stride, leastStride(group.address.lanes, partLanes).value_or(0));
  for (const Term& term : group.address.terms) {
    if (term.mayRun) stride = std::min(stride, std::abs(term.scale));
  }
  return offset % bytes == 0 && all_of(group.members, [&](const Access::Member& member) {
           return member.offset != offset && std::abs(member.offset - offset) + bytes <= stride;
         });
}

// Mostly gaps: loading those costs more than it saves.
bool isSparse(const Access& group) {
  const auto [first, last] = std::ranges::minmax(map_to_vector(group.members, std::mem_fn(&Access::Member::offset)));
  return last - first >= 4 * group.elementBytes() * static_cast<int64_t>(group.members.size());
}

}  // namespace

bool Access::isScattered(unsigned partLanes) const {
  return address.isVarying() || leastStride(address.lanes, partLanes).value_or(0) >= elementBytes() * partLanes;
}

const Address* Accesses::prefetchedBy(const Instruction* instruction) const {
  const auto found = prefetches_.find(instruction);
  return found != prefetches_.end() ? &found->second : nullptr;
}

Accesses::Accesses(const ShapeAnalysis& shapes, unsigned allocationBits) {
  for (BasicBlock* block : shapes.order()) {
    SmallVector<Access*> open;
    for (Instruction& instruction : *block) {
      if (PatternMatch::match(&instruction, PatternMatch::m_Intrinsic<Intrinsic::prefetch>())) {
        prefetches_[&instruction] = analyzeAddress(instruction.getOperand(0), shapes, 0);
        continue;
      }
      if (!fitsVectors(instruction) || isCommunication(instruction)) {
        if (instruction.mayReadOrWriteMemory()) open.clear();
        if (!fitsVectors(instruction)) continue;
      }
      auto own = std::make_unique<Access>(Access{
          analyzeAddress(getLoadStorePointerOperand(&instruction), shapes, allocationBits), {{&instruction, 0}}});
      const bool staysAlone =
          isCommunication(instruction) || (!own->isStore() && !shapes.shapeOf(&instruction).isVarying());
      const auto* joined = find_if(
          open, [&](const Access* group) { return !staysAlone && canJoin(*group, *own, shapes.tile().partLanes); });
      Access* access = joined != open.end() ? *joined : own.get();
      erase_if(open, [&](const Access* group) { return group != access && conflicts(*group, *own); });
      byMember_[&instruction] = access;
      if (access != own.get()) {
        access->members.push_back({&instruction, own->address.constant - access->address.constant});
        continue;
      }
      if (open.size() == kOpenLimit) open.erase(open.begin());
      if (!staysAlone) open.push_back(access);
      accesses_.push_back(std::move(own));
    }
  }
  for (const size_t index : seq(accesses_.size())) {  // separating appends
    if (isSparse(*accesses_[index])) separate(*accesses_[index]);
  }
}

void Accesses::separate(Access& group) {
  for (const Access::Member& member : drop_begin(group.members)) {
    Access& own = *accesses_.emplace_back(std::make_unique<Access>(Access{group.address, {{member.instruction, 0}}}));
    own.address.constant += member.offset;
    byMember_[member.instruction] = &own;
  }
  group.members.truncate(1);
}

}  // namespace softwarp::compiler
