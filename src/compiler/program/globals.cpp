#include "compiler/program/globals.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/xxhash.h>

#include "abi/image.h"
#include "compiler/program/reach.h"
#include "compiler/support/errors.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

constexpr uint64_t kPointerBytes = 8;
constexpr uint64_t kVectorBytes = 64;

class InitializerWriter {
 public:
  InitializerWriter(const DataLayout& layout, ArrayRef<Function*> functions, abi::VariableInfo& variable,
                    std::vector<abi::Relocation>& relocations)
      : layout_(layout), functions_(functions), variable_(variable), relocations_(relocations) {}

  void write(const Constant* value, uint64_t offset) {
    if (value->isNullValue() || isa<UndefValue>(value)) return;
    if (const auto* data = dyn_cast<ConstantDataSequential>(value)) return writeBytes(data->getRawDataValues(), offset);
    if (const auto* integer = dyn_cast<ConstantInt>(value)) return writeBits(integer->getValue(), offset);
    if (const auto* real = dyn_cast<ConstantFP>(value)) return writeBits(real->getValue().bitcastToAPInt(), offset);
    if (!isa<ConstantAggregate>(value)) return writeAddress(value, offset);
    auto* record = dyn_cast<StructType>(value->getType());
    for (const auto& [index, element] : enumerate(value->operands())) {
      const uint64_t within = record != nullptr ? layout_.getStructLayout(record)->getElementOffset(index)
                                                : layout_.getTypeAllocSize(element->getType()) * index;
      write(cast<Constant>(element), offset + within);
    }
  }

 private:
  void writeBytes(StringRef bytes, uint64_t offset) {
    variable_.initialValue.resize(variable_.bytes);
    variable_.initialValue.replace(offset, bytes.size(), bytes);
  }

  void writeBits(const APInt& bits, uint64_t offset) {
    writeBytes({reinterpret_cast<const char*>(bits.getRawData()), divideCeil(bits.getBitWidth(), 8)}, offset);
  }

  void writeAddress(const Constant* address, uint64_t offset) {
    if (isa<PtrToIntOperator>(address) || Operator::getOpcode(address) == Instruction::IntToPtr) {
      return write(cast<Constant>(address->getOperand(0)), offset);
    }
    APInt addend(64, 0);
    const Value* base = address->getType()->isPointerTy()
                            ? address->stripAndAccumulateConstantOffsets(layout_, addend, /*AllowNonInbounds=*/true)
                            : address;
    if (isa<ConstantPointerNull>(base)) return writeBits(addend, offset);
    const auto placement = placementOf(base);
    const auto* function = dyn_cast<Function>(base);
    abi::Relocation relocation = {.offset = variable_.offset + offset};
    if (variable_.managed) {
      fail("is __managed__ and starts as an address");
    } else if (placement && placement->place == Place::Globals) {
      relocation.target = placement->offset + addend.getZExtValue();
    } else if (function != nullptr && isKernel(*function)) {
      relocation.target = addressSlotOf(*function).value_or(0);
    } else if (function != nullptr) {
      relocation.kind = abi::RelocationKind::Function;
      relocation.target = find(functions_, function) - functions_.begin();
    } else {
      fail("starts as the address of '" + demangle(base->getName()) + "', which is not in the device's global memory");
    }
    relocations_.push_back(relocation);
  }

  [[noreturn]] void fail(const Twine& problem) const {
    throw UserError(("error: the device variable '" + demangle(variable_.name) + "' " + problem).str());
  }

  const DataLayout& layout_;
  ArrayRef<Function*> functions_;
  abi::VariableInfo& variable_;
  std::vector<abi::Relocation>& relocations_;
};

}  // namespace

uint64_t handleOf(const Function& function) { return xxh3_64bits(function.getName()) << 4U; }

void moveToGenericSpace(GlobalVariable& variable) {
  auto* moved =
      new GlobalVariable(*variable.getParent(), variable.getValueType(), variable.isConstant(), variable.getLinkage(),
                         variable.hasInitializer() ? variable.getInitializer() : nullptr);
  moved->copyAttributesFrom(&variable);
  moved->copyMetadata(&variable, 0);
  moved->takeName(&variable);
  if (variable.getAddressSpace() == kConstantSpace) moved->setConstant(true);
  variable.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(moved, variable.getType()));
  variable.eraseFromParent();
}

void layOutGlobals(Module& module, ArrayRef<Function*> functions, ArrayRef<Function*> kernels, abi::ProgramInfo& info) {
  const DataLayout& layout = module.getDataLayout();
  const auto allocate = [&](uint64_t bytes, uint64_t alignment) {
    const uint64_t offset = alignTo(info.globalsBytes, alignment);
    info.globalsBytes = offset + bytes;
    return offset;
  };

  std::vector<GlobalVariable*> variables;
  const auto placeVariables = [&](function_ref<bool(const GlobalVariable&)> isNext) {
    for (GlobalVariable& variable : module.globals()) {
      if (variable.isDeclaration() || placementOf(&variable) || !isNext(variable)) continue;
      const uint64_t bytes = bytesOf(variable);
      const bool managed = variable.getSection() == abi::kManagedSection;
      const uint64_t alignment =
          std::max(layout.getPreferredAlign(&variable).value(), bytes < kVectorBytes ? 1 : kVectorBytes);
      const uint64_t offset = managed ? allocate(kPointerBytes, kPointerBytes) : allocate(bytes, alignment);
      setPlacement(variable, {managed ? Place::Managed : Place::Globals, offset});
      variables.push_back(&variable);
      info.variables.push_back({variable.getName().str(), offset, bytes, "", managed});
    }
  };
  const auto isConstant = [](const GlobalVariable& variable) { return variable.getAddressSpace() == kConstantSpace; };
  placeVariables([&](const GlobalVariable& variable) { return isConstant(variable) && !isFixed(variable); });
  info.constantBytes = info.globalsBytes;
  placeVariables(isConstant);
  placedVariable(module, kConstantsEnd, {Place::Globals, info.globalsBytes}, 0);
  placeVariables([](const GlobalVariable& variable) { return variable.getAddressSpace() != kSharedSpace; });

  for (Function* kernel : kernels) setAddressSlot(*kernel, allocate(kPointerBytes, kPointerBytes));
  for (const auto& [number, function] : enumerate(functions)) {
    const uint64_t slot = allocate(kPointerBytes, kPointerBytes);
    setAddressSlot(*function, slot);
    info.relocations.push_back({slot, abi::RelocationKind::Function, number});
    info.functionHandles.push_back(handleOf(*function));
  }
  for (const auto& [variable, described] : zip(variables, info.variables)) {
    InitializerWriter(layout, functions, described, info.relocations).write(variable->getInitializer(), 0);
  }
}

}  // namespace softwarp::compiler
