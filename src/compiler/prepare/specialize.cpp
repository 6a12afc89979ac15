#include "compiler/prepare/passes.h"
#include "compiler/support/builtins.h"
#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

constexpr abi::Dim3 kMaxBlockSize = {1024, 1024, 64};
constexpr abi::Dim3 kMaxGridSize = {INT32_MAX, 65535, 65535};

Value* argumentValue(IRBuilder<>& builder, const Variant& variant, const Argument& argument, GlobalVariable* buffer) {
  for (const abi::FoldedArgument& folded : variant.facts.folded) {
    if (folded.parameter == argument.getArgNo()) return ConstantInt::get(argument.getType(), folded.value, false, true);
  }
  const abi::ParameterInfo& parameter = variant.signature.parameters[argument.getArgNo()];
  Value* address = builder.CreatePtrAdd(buffer, builder.getInt64(parameter.offset));
  if (argument.hasByValAttr()) {
    AllocaInst* copy = createTemporary(builder, argument.getParamByValType());
    copy->setAlignment(argument.getParamAlign().valueOrOne());
    builder.CreateMemCpy(copy, copy->getAlign(), address, copy->getAlign(), parameter.bytes);
    return copy;
  }
  Type* stored = argument.getType()->isIntegerTy(1) ? builder.getInt8Ty() : argument.getType();
  return builder.CreateTruncOrBitCast(builder.CreateLoad(stored, address, argument.getName()), argument.getType());
}

void bindArguments(Variant& variant) {
  Function& kernel = *variant.kernel;
  Module& module = *variant.module;
  GlobalVariable* buffer =
      placedVariable(module, "softwarp.arguments", {Place::Arguments, 0}, variant.signature.argumentBytes);
  buffer->setAlignment(Align(variant.signature.argumentAlignment));

  Function* bound =
      Function::Create(FunctionType::get(kernel.getReturnType(), false), GlobalValue::ExternalLinkage, "", module);
  bound->addFnAttrs(AttrBuilder(module.getContext(), kernel.getAttributes().getFnAttrs()));
  bound->copyMetadata(&kernel, 0);
  bound->splice(bound->end(), &kernel);
  IRBuilder<> builder(module.getContext());
  builder.SetInsertPointPastAllocas(bound);
  builder.SetCurrentDebugLocation({});
  for (Argument& argument : kernel.args())
    argument.replaceAllUsesWith(argumentValue(builder, variant, argument, buffer));

  // The old function lives on as a declaration if the kernel launches itself.
  bound->takeName(&kernel);
  kernel.deleteBody();
  kernel.setName("softwarp.self");
  if (kernel.use_empty()) kernel.eraseFromParent();
  variant.kernel = bound;
}

// The least and the greatest value that an index can have.
std::pair<uint32_t, uint32_t> boundsOf(IndexRead read, const abi::LaunchFacts& facts) {
  const uint32_t known = extent(facts.blockSize, read.dimension);
  const uint32_t largestBlock = known != 0 ? known : extent(kMaxBlockSize, read.dimension);
  uint32_t largestGrid = extent(kMaxGridSize, read.dimension);
  if (facts.smallGrid && read.dimension == 0) largestGrid /= std::max(known, 1U);
  switch (read.index) {
    case Index::BlockSize:
      return {std::max(known, 1U), largestBlock};
    case Index::Block:
      return {0, largestGrid - 1};
    case Index::GridSize:
      return {1, largestGrid};
    case Index::Linear: {
      const uint32_t threads = facts.blockSize.x * facts.blockSize.y * facts.blockSize.z;
      return {0, (threads != 0 ? threads : abi::kMaxBlockThreads) - 1};
    }
    default:
      return {0, largestBlock - 1};
  }
}

}  // namespace

void boundIndex(CallInst& call, IndexRead read, const abi::LaunchFacts& facts) {
  const auto [least, greatest] = boundsOf(read, facts);
  if (least == greatest) return replaceAndErase(&call, ConstantInt::get(call.getType(), least));
  call.addRangeRetAttr(ConstantRange(APInt(32, least), APInt(32, greatest) + 1));
}

void specialize(Variant& variant) {
  if (variant.kernel != nullptr) bindArguments(variant);
  for (Function* function : definedFunctions(*variant.module)) {
    for (CallInst* call : collect<CallInst>(*function)) {
      const auto read = asIndexRead(call);
      if (!read) continue;
      if (read->index == Index::Linear && variant.facts.blockSize.y == 1 && variant.facts.blockSize.z == 1) {
        IRBuilder<> builder(call);
        CallInst* same = createIndexRead(builder, Index::Thread);
        replaceAndErase(std::exchange(call, same), same);
      }
      boundIndex(*call, *read, variant.facts);
    }
  }
}

}  // namespace softwarp::compiler
