#include "compiler/support/builtins.h"

#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

constexpr StringLiteral kPrefix = "softwarp.";
constexpr StringLiteral kWaitPrefix = "softwarp.wait.";
constexpr std::array<StringLiteral, 8> kIndexNames = {"thread", "block",      "blocksize", "gridsize",
                                                      "linear", "fusedwidth", "lane",      "chunklane"};
constexpr StringLiteral kAxes = "xyz";

Function* declare(IRBuilderBase& builder, const Twine& name, ArrayRef<Type*> parameters) {
  Module* module = builder.GetInsertBlock()->getModule();
  auto* type = FunctionType::get(builder.getInt32Ty(), parameters, false);
  auto* function = cast<Function>(module->getOrInsertFunction(name.str(), type).getCallee());
  function->setDoesNotThrow();
  return function;
}

}  // namespace

StringRef calleeName(const Value* value) {
  const auto* call = dyn_cast<CallInst>(value);
  const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr ? callee->getName() : "";
}

CallInst* createIndexRead(IRBuilderBase& builder, Index index, unsigned dimension) {
  Function* function =
      declare(builder, kPrefix + kIndexNames[static_cast<size_t>(index)] + "." + Twine(kAxes[dimension]), {});
  function->setDoesNotAccessMemory();
  function->setSpeculatable();
  function->setWillReturn();
  function->addRetAttr(Attribute::NoUndef);
  return builder.CreateCall(function);
}

std::optional<IndexRead> asIndexRead(const Value* value) {
  StringRef name = calleeName(value);
  if (!name.consume_front(kPrefix)) return std::nullopt;
  const auto [kind, axis] = name.split('.');
  const auto* found = find(kIndexNames, kind);
  if (found == kIndexNames.end()) return std::nullopt;
  return IndexRead{static_cast<Index>(found - kIndexNames.begin()), static_cast<unsigned>(kAxes.find(axis))};
}

std::optional<IndexRead> asSpecialRegister(StringRef name) {
  constexpr std::array<StringLiteral, 4> kRegisters = {"tid", "ctaid", "ntid", "nctaid"};  // as in Index
  const auto [base, axis] = name.split('.');
  const auto* found = find(kRegisters, base);
  if (found == kRegisters.end() || !kAxes.contains(axis)) return std::nullopt;
  return IndexRead{static_cast<Index>(found - kRegisters.begin()), static_cast<unsigned>(kAxes.find(axis))};
}

abi::Wait WaitCall::kind() const {
  return static_cast<abi::Wait>(cast<ConstantInt>(call->getArgOperand(0))->getZExtValue());
}

CallInst* createWait(IRBuilderBase& builder, abi::Wait kind, Value* mask, Value* operand, Value* value) {
  const auto orZero = [&](Value* given) { return given != nullptr ? given : builder.getInt32(0); };
  Type* int32 = builder.getInt32Ty();
  Type* valueType = orZero(value)->getType();
  Function* function =
      declare(builder, kWaitPrefix + "i" + Twine(valueType->getIntegerBitWidth()), {int32, int32, int32, valueType});
  function->setConvergent();
  function->addFnAttr(Attribute::NoMerge);
  CallInst* call = builder.CreateCall(
      function, {builder.getInt32(static_cast<uint32_t>(kind)), orZero(mask), orZero(operand), orZero(value)});
  // Barriers order memory; exchanges of values do not.
  if (kind > abi::Wait::SyncWarp || kind == abi::Wait::ActiveMask) call->setOnlyAccessesInaccessibleMemory();
  return call;
}

std::optional<WaitCall> asWait(const Value* value) {
  if (!calleeName(value).starts_with(kWaitPrefix)) return std::nullopt;
  return WaitCall{const_cast<CallInst*>(cast<CallInst>(value))};
}

std::vector<WaitCall> collectWaits(Function& function) {
  std::vector<WaitCall> waits;
  for (const Instruction& instruction : instructions(function)) {
    if (const auto wait = asWait(&instruction)) waits.push_back(*wait);
  }
  return waits;
}

CallInst* createServiceCall(IRBuilderBase& builder, size_t offset, Type* result, ArrayRef<Value*> arguments) {
  Type* pointer = builder.getPtrTy();
  Value* services = createBlockField(builder, offsetof(abi::Block, services), pointer);
  Value* service = builder.CreateLoad(pointer, builder.CreatePtrAdd(services, builder.getInt64(offset)));
  const auto types = map_to_vector(arguments, [](Value* argument) { return argument->getType(); });
  CallInst* call = builder.CreateCall(FunctionType::get(result, types, false), service, arguments);
  call->setTailCallKind(CallInst::TCK_NoTail);
  call->addFnAttr(Attribute::NoMerge);
  call->setDoesNotThrow();
  return call;
}

void createFault(IRBuilderBase& builder, abi::Fault fault) {
  Value* block = placeStart(*builder.GetInsertBlock()->getModule(), Place::Block);
  createServiceCall(builder, offsetof(abi::Services, fault), builder.getVoidTy(),
                    {block, builder.getInt32(static_cast<uint32_t>(fault))})
      ->addFnAttr(Attribute::Cold);
}

bool isRepeatable(const Instruction& instruction) {
  if (const auto* load = dyn_cast<LoadInst>(&instruction)) {
    const auto* variable = dyn_cast<GlobalVariable>(getUnderlyingObject(load->getPointerOperand()));
    return load->isSimple() && variable != nullptr && variable->isConstant() &&
           isa<Constant>(load->getPointerOperand());
  }
  return instruction.getType()->isIntOrPtrTy() && !instruction.mayReadOrWriteMemory() && !isa<PHINode>(instruction) &&
         (!isa<CallBase>(instruction) || isa<IntrinsicInst>(instruction) || asIndexRead(&instruction));
}

bool isCommunication(const Instruction& instruction) {
  return instruction.isVolatile() || (instruction.isAtomic() && !isa<FenceInst>(instruction));
}

bool mayReachOtherBlocks(const Instruction& instruction) {
  if (isa<CallBase>(instruction))
    return !isa<IntrinsicInst>(instruction) && !calleeName(&instruction).starts_with(kPrefix);
  if (!isCommunication(instruction)) return isa<FenceInst>(instruction);
  return !isSharedPointer(instruction.getOperand(isa<StoreInst>(instruction) ? 1 : 0));
}

bool isDeviceCall(const CallBase& call) {
  const auto* callee = dyn_cast<Function>(call.getCalledOperand());
  return callee != nullptr ? !callee->isDeclaration() : call.hasFnAttr(kDeviceCallAttribute);
}

}  // namespace softwarp::compiler
