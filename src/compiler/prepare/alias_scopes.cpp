#include "compiler/prepare/passes.h"
#include "compiler/support/builtins.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

// Positive numbers are those of LaunchFacts::allocationOf.
enum Memory : int16_t { kShared = -1, kSomeBuffer = 0 };

std::optional<int> memoryOfObject(const Value* object, const Variant& variant) {
  if (const auto placement = placementOf(object)) {
    return placement->place == Place::Shared ? std::optional<int>(kShared) : std::nullopt;
  }
  if (const auto* argument = dyn_cast<Argument>(object); argument != nullptr && !argument->hasByValAttr()) {
    const std::vector<uint8_t>& allocations = variant.facts.allocationOf;
    return argument->getArgNo() < allocations.size() ? allocations[argument->getArgNo()] : int{kSomeBuffer};
  }
  const auto* load = dyn_cast<LoadInst>(object);
  if (load == nullptr) return std::nullopt;
  int64_t offset = 0;
  const auto source =
      placementOf(GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset, load->getDataLayout()));
  if (!source || source->place != Place::Arguments) return std::nullopt;
  for (const auto& [parameter, allocation] : zip(variant.signature.parameters, variant.facts.allocationOf)) {
    if (parameter.offset == offset && parameter.kind == abi::ParameterKind::Pointer) return allocation;
  }
  return kSomeBuffer;
}

std::optional<int> memoryOf(const Value* pointer, const Variant& variant) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  std::optional<int> memory;
  for (const Value* object : objects) {
    const std::optional<int> next = memoryOfObject(object, variant);
    if (!next || (memory && (*memory == kShared) != (*next == kShared))) return std::nullopt;
    memory = !memory || memory == next ? *next : kSomeBuffer;
  }
  return memory;
}

bool areApart(int first, int second) {
  return first != second && (first == kShared || second == kShared || (first != kSomeBuffer && second != kSomeBuffer));
}

}  // namespace

// Only loads and stores get scopes, so a barrier still clobbers everything.
void addAliasScopes(Variant& variant) {
  if (variant.kernel == nullptr) return;
  std::map<int, std::vector<Instruction*>> accesses;
  for (Instruction& instruction : instructions(variant.kernel)) {
    if (!isa<LoadInst, StoreInst, AtomicRMWInst>(instruction)) continue;
    if (const auto memory = memoryOf(instruction.getOperand(isa<StoreInst>(instruction) ? 1 : 0), variant))
      accesses[*memory].push_back(&instruction);
  }

  LLVMContext& context = variant.module->getContext();
  MDBuilder metadata(context);
  MDNode* domain = metadata.createAliasScopeDomain("launch");
  const auto scopeOf = [&](int memory) {
    return metadata.createAliasScope("memory " + std::to_string(memory), domain);
  };
  for (const auto& [memory, members] : accesses) {
    SmallVector<Metadata*> apart;
    for (const int other : make_first_range(accesses)) {
      if (areApart(memory, other)) apart.push_back(scopeOf(other));
    }
    for (Instruction* access : members) {
      if (isa<AtomicRMWInst>(access)) {
        access->setMetadata(kAtomicScopeMark, MDNode::get(context, scopeOf(memory)));
        access->setMetadata(kAtomicApartMark, MDNode::get(context, apart));
        continue;
      }
      access->setMetadata(LLVMContext::MD_alias_scope, MDNode::get(context, scopeOf(memory)));
      access->setMetadata(LLVMContext::MD_noalias, MDNode::get(context, apart));
    }
  }
}

}  // namespace softwarp::compiler
