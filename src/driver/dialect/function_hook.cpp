// The one such moment that Clang offers is that of `#pragma clang attribute`, so we put an attribute of ours on that
// pragma's stack for the whole file.
#include "driver/dialect/function_hook.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

namespace softwarp::driver::dialect {
namespace {

using namespace clang;

constexpr const char* kAttributeName = "softwarp_function";

// Clang makes one attribute handler for the process; each pass has a thread.
thread_local FunctionHook* currentHook = nullptr;

class FunctionAttribute : public ParsedAttrInfo {
 public:
  FunctionAttribute() {
    static constexpr Spelling kSpellings[] = {{ParsedAttr::AS_GNU, kAttributeName}};
    Spellings = kSpellings;
  }

  AttrHandling handleDeclAttribute(Sema& sema, Decl* declaration, const ParsedAttr&) const override {
    auto* function = dyn_cast<FunctionDecl>(declaration);
    if (function != nullptr && !sema.SourceMgr.isInSystemHeader(function->getLocation()))
      currentHook->handleFunction(*function);
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<FunctionAttribute> kRegistration(kAttributeName, "");

}  // namespace

void FunctionHook::InitializeSema(Sema& sema) {
  sema_ = &sema;
  currentHook = this;
  IdentifierInfo* name = sema.PP.getIdentifierInfo(kAttributeName);
  ParsedAttr* attribute = pool_.create(name, {}, AttributeScopeInfo(), nullptr, 0, ParsedAttr::Form::GNU());
  attribute->setIsPragmaClangAttribute();
  sema.PragmaAttributeStack.push_back({{}, name, {{{}, attribute, {attr::SubjectMatchRule_function}, true}}});

  sema.PP.setTokenWatcher([this, name](const Token& token) {
    for (; !steps_.empty(); steps_.pop_back()) steps_.back()();
    // A pragma that is still open at the end is an error.
    if (token.is(tok::eof))
      llvm::erase_if(sema_->PragmaAttributeStack, [&](const auto& group) { return group.Namespace == name; });
  });
}

}  // namespace softwarp::driver::dialect
