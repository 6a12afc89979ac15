// The one moment between a declaration's attributes and its matching with earlier ones that Clang offers is that of
// `#pragma clang attribute`. We put an attribute of ours on that pragma's stack for the whole file.
#include "driver/dialect/execution_spaces.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>

namespace softwarp::driver::dialect {
namespace {

using namespace clang;

constexpr const char* kAttributeName = "softwarp_function";

template <class Attribute>
bool says(const FunctionDecl& function) {
  const auto* attribute = function.getAttr<Attribute>();
  return attribute != nullptr && !attribute->isImplicit();
}

struct Spaces {
  bool host, device, global;

  explicit Spaces(const FunctionDecl& function)
      : host(says<CUDAHostAttr>(function)),
        device(says<CUDADeviceAttr>(function)),
        global(says<CUDAGlobalAttr>(function)) {}

  bool unsaid() const { return !host && !device && !global; }
  bool operator==(const Spaces&) const = default;
};

template <class Attribute>
void ensure(FunctionDecl& function, bool wanted) {
  if (wanted && !function.hasAttr<Attribute>())
    function.addAttr(Attribute::Create(function.getASTContext(), function.getLocation()));
}

void addSpaces(FunctionDecl& function, const Spaces& spaces) {
  ensure<CUDAHostAttr>(function, spaces.host);
  ensure<CUDADeviceAttr>(function, spaces.device);
  ensure<CUDAGlobalAttr>(function, spaces.global);
}

// Null if there is none, or if one has the same qualifiers. Library functions do come as host and device overloads.
FunctionDecl* findDifferingDeclaration(Sema& sema, FunctionDecl& function) {
  FunctionDecl* differing = nullptr;
  for (NamedDecl* found : function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName())) {
    FunctionDecl* earlier = found->getAsFunction();
    if (earlier == nullptr || earlier->isImplicit() || sema.SourceMgr.isInSystemHeader(earlier->getLocation()))
      continue;
    if (Spaces(*earlier) == Spaces(function) || sema.IsOverload(&function, earlier, false, false)) continue;
    differing = earlier;
  }
  return differing;
}

void poolSpaces(Sema& sema, FunctionDecl& function) {
  FunctionDecl* earlier = findDifferingDeclaration(sema, function);
  if (earlier == nullptr) return;
  Spaces before(*earlier);
  const Spaces now(function);
  if (before.global != now.global && !before.unsaid() && !now.unsaid()) return;  // an error that Clang reports
  before.host |= before.unsaid() && !now.global;
  for (FunctionDecl* declaration : earlier->redecls()) {
    addSpaces(*declaration, before);
    addSpaces(*declaration, now);
  }
  addSpaces(function, before);
}

class FunctionAttribute : public ParsedAttrInfo {
 public:
  FunctionAttribute() {
    static constexpr Spelling kSpellings[] = {{ParsedAttr::AS_GNU, kAttributeName}};
    Spellings = kSpellings;
  }

  AttrHandling handleDeclAttribute(Sema& sema, Decl* declaration, const ParsedAttr&) const override {
    auto* function = dyn_cast<FunctionDecl>(declaration);
    if (function != nullptr && !sema.SourceMgr.isInSystemHeader(function->getLocation())) poolSpaces(sema, *function);
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<FunctionAttribute> kRegistration(kAttributeName, "");

class ExecutionSpaceMerger : public SemaConsumer {
 public:
  void InitializeSema(Sema& sema) override {
    ParsedAttr* attribute = pool_.create(sema.PP.getIdentifierInfo(kAttributeName), {}, AttributeScopeInfo(), nullptr,
                                         0, ParsedAttr::Form::GNU());
    attribute->setIsPragmaClangAttribute();
    sema.PragmaAttributeStack.push_back(
        {{}, attribute->getAttrName(), {{{}, attribute, {attr::SubjectMatchRule_function}, true}}});
    // A pragma that is still open at the end is an error.
    sema.PP.setTokenWatcher([&sema, name = attribute->getAttrName()](const Token& token) {
      if (token.is(tok::eof))
        llvm::erase_if(sema.PragmaAttributeStack, [&](const auto& group) { return group.Namespace == name; });
    });
  }

 private:
  AttributeFactory factory_;
  AttributePool pool_{factory_};
};

}  // namespace

std::unique_ptr<ASTConsumer> makeExecutionSpaceMerger() { return std::make_unique<ExecutionSpaceMerger>(); }

}  // namespace softwarp::driver::dialect
