#include "compiler/instrument/roots.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "compiler/support/errors.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

// `(float*)((size_t)base + offset)`. Null unless exactly one pointer goes into the sum.
Value* pointerIn(Value* sum) {
  SmallSetVector<Value*, 8> terms;
  terms.insert(sum);
  SmallVector<Value*, 2> pointers;
  for (size_t next = 0; next < terms.size(); ++next) {
    const unsigned opcode = Operator::getOpcode(terms[next]);
    if (opcode == Instruction::PtrToInt) pointers.push_back(cast<User>(terms[next])->getOperand(0));
    if (is_contained<unsigned>({Instruction::Add, Instruction::Sub, Instruction::And}, opcode))
      terms.insert_range(cast<User>(terms[next])->operand_values());
  }
  // An offset from the start of a whole memory says nothing of the variable.
  const bool isSole = pointers.size() == 1 && !pointers.front()->getName().starts_with("softwarp.");
  return isSole ? pointers.front() : nullptr;
}

Value* withoutOffsets(Value* pointer) {
  for (;;) {
    Value* source = nullptr;
    if (isa<GEPOperator, AddrSpaceCastOperator, FreezeInst>(pointer)) source = cast<User>(pointer)->getOperand(0);
    if (Operator::getOpcode(pointer) == Instruction::IntToPtr) source = pointerIn(cast<User>(pointer)->getOperand(0));
    if (source == nullptr) return pointer;
    pointer = source;
  }
}

// Null if there are several.
Value* soleRoot(Value* pointer) {
  SmallSetVector<Value*, 8> sources;
  sources.insert(pointer);
  Value* sole = nullptr;
  for (size_t next = 0; next < sources.size(); ++next) {
    Value* source = sources[next];
    if (isa<PHINode, SelectInst>(source)) {
      for (Value* choice : drop_begin(cast<User>(source)->operand_values(), isa<SelectInst>(source) ? 1 : 0))
        sources.insert(withoutOffsets(choice));
    } else if (std::exchange(sole, source) != nullptr) {
      return nullptr;
    }
  }
  return sole;
}

}  // namespace

Value* Roots::of(Value* pointer) {
  Value* source = withoutOffsets(pointer);
  if (!isa<PHINode, SelectInst>(source)) return source;
  if (const auto known = choices_.find(source); known != choices_.end()) return known->second;
  Value* sole = soleRoot(source);
  return choices_[source] = sole != nullptr ? sole : ofChoice(cast<Instruction>(*source));
}

Value* Roots::ofChoice(Instruction& choice) {
  Instruction* root = choice.clone();
  root->insertBefore(choice.getIterator());
  choices_[&choice] = root;
  for (Use& input : drop_begin(root->operands(), isa<SelectInst>(root) ? 1 : 0)) {
    Value* source = of(input);
    if (source->getType() == root->getType()) input.set(source);
  }
  return root;
}

std::string nameOfRoot(const Value& root) {
  if (const auto* load = dyn_cast<LoadInst>(&root); load != nullptr && !load->hasName()) {
    const Value* holder = load->getPointerOperand();
    const auto* field = dyn_cast<GetElementPtrInst>(holder);
    const bool isNamed =
        isa<GlobalVariable>(holder) ||
        (field != nullptr && field->getSourceElementType()->isStructTy() && field->getNumIndices() == 2);
    return isNamed && !holder->getName().starts_with("softwarp.") ? sourceName(*holder) : "";
  }
  const bool isCopy = root.getName().contains(".sroa") && !isa<AllocaInst>(root);
  return isa<GlobalVariable, AllocaInst, LoadInst, Argument>(root) && !isCopy ? sourceName(root) : "";
}

bool isRuntimeRoot(const Value& root) {
  const Value* holder = &root;
  while (const auto* load = dyn_cast<LoadInst>(holder)) holder = getUnderlyingObject(load->getPointerOperand());
  const auto placement = placementOf(holder);
  if (holder != &root) return placement && placement->place == Place::Block;
  return isa<GlobalVariable>(root) &&
         (!placement || placement->place == Place::Block || placement->place == Place::Arguments ||
          root.getName().starts_with("softwarp.slot"));
}

uint64_t indexScale(const Value& pointer, const DataLayout& layout) {
  for (const auto* step = dyn_cast<GEPOperator>(&pointer); step != nullptr;
       step = dyn_cast<GEPOperator>(step->getPointerOperand())) {
    uint64_t scale = 0;
    for (auto index = gep_type_begin(step); index != gep_type_end(step); ++index) {
      const bool selectsField = index == gep_type_begin(step) && step->getNumIndices() > 1;
      if (index.isSequential() && !selectsField) scale = index.getSequentialElementStride(layout);
    }
    if (scale != 0) return scale;
  }
  return 0;
}

}  // namespace softwarp::compiler
