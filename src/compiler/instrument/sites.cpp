#include "compiler/instrument/sites.h"

#include <filesystem>

#include "compiler/support/errors.h"

namespace softwarp::compiler {
namespace {

constexpr uint32_t kFirstRank = INT32_MAX;

// What follows the two pointers of a site is copied as bytes.
constexpr size_t kNumbersOffset = offsetof(abi::Site, line);

}  // namespace

SiteTable::SiteTable(Module& module) : module_(module) {
  LLVMContext& context = module.getContext();
  Type* pointer = PointerType::getUnqual(context);
  type_ =
      StructType::get(pointer, pointer, ArrayType::get(Type::getInt8Ty(context), sizeof(abi::Site) - kNumbersOffset));
  placeholder_ = new GlobalVariable(module, type_, false, GlobalValue::ExternalLinkage, nullptr);
}

Constant* SiteTable::text(StringRef string) {
  Constant*& known = texts_[string];
  if (known == nullptr) known = IRBuilder<>(module_.getContext()).CreateGlobalString(string, "", 0, &module_);
  return known;
}

uint32_t SiteTable::add(const Instruction& instruction, abi::Site site, StringRef name) {
  const DILocation* location = userLocation(instruction);
  const DISubprogram* function = instruction.getFunction()->getSubprogram();
  const DIScope* scope = location != nullptr ? location->getScope() : function;
  const std::string file =
      scope != nullptr ? std::filesystem::path(scope->getDirectory().str()) / scope->getFilename().str() : "";
  site.line = location != nullptr && location->getLine() != 0 ? location->getLine()
              : function != nullptr                           ? function->getLine()
                                                              : 0;
  site.column = location != nullptr ? location->getColumn() : 0;
  site.alignment = std::max(site.alignment, 1U);
  site.elementBytes = std::max(site.elementBytes, 1U);

  std::array<uint8_t, sizeof site> bytes = {};
  std::memcpy(bytes.data(), &site, offsetof(abi::Site, patience) + sizeof site.patience);
  sites_.push_back(ConstantStruct::get(
      type_, {text(file), text(name),
              ConstantDataArray::get(module_.getContext(), ArrayRef(bytes).drop_front(kNumbersOffset))}));
  return kFirstRank - (sites_.size() - 1);
}

Value* SiteTable::createAddress(IRBuilderBase& builder, Value* rank) const {
  return builder.CreateGEP(type_, placeholder_, builder.CreateSub(builder.getInt32(kFirstRank), rank));
}

void SiteTable::finish() {
  auto* type = ArrayType::get(type_, sites_.size());
  placeholder_->replaceAllUsesWith(new GlobalVariable(module_, type, false, GlobalValue::InternalLinkage,
                                                      ConstantArray::get(type, sites_), "softwarp.sites"));
  placeholder_->eraseFromParent();
}

}  // namespace softwarp::compiler
