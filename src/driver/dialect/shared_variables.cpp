#include "driver/dialect/shared_variables.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>

#include "driver/dialect/variables.h"

namespace softwarp::driver::dialect {
namespace {

using namespace clang;

// An annotation, since instantiating a template copies those.
constexpr llvm::StringLiteral kPendingMark = "softwarp.shared";

bool mayHaveConstructor(const VarDecl& variable) {
  const QualType element = variable.getASTContext().getBaseElementType(variable.getType());
  return !variable.hasExternalStorage() && (element->isDependentType() || element->isRecordType());
}

class SharedAttribute : public ParsedAttrInfo {
 public:
  SharedAttribute() {
    static constexpr Spelling kSpellings[] = {{ParsedAttr::AS_GNU, "softwarp_shared"}};
    Spellings = kSpellings;
  }

  AttrHandling handleDeclAttribute(Sema& sema, Decl* declaration, const ParsedAttr& attribute) const override {
    auto* variable = dyn_cast<VarDecl>(declaration);
    // On a parameter or a member, nvcc ignores it.
    if (variable == nullptr || isa<ParmVarDecl>(variable)) return AttributeNotApplied;
    if (variable->hasLocalStorage()) {
      if (sema.CUDA().CurrentTarget() == CUDAFunctionTarget::Host) {
        sema.Diag(attribute.getLoc(), diag::err_cuda_host_shared) << CUDAFunctionTarget::Host;
      }
      variable->setStorageClass(SC_Static);
    }
    if (mayHaveConstructor(*variable)) {
      variable->addAttr(CUDADeviceAttr::Create(sema.Context, attribute.getRange()));
      variable->addAttr(AnnotateAttr::Create(sema.Context, kPendingMark, nullptr, 0, attribute.getRange()));
      const_cast<LangOptions&>(sema.getLangOpts()).GPUAllowDeviceInit = true;
    } else {
      variable->addAttr(CUDASharedAttr::Create(sema.Context, attribute.getRange()));
    }
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<SharedAttribute> kRegistration("softwarp_shared", "");

bool isPendingMark(const Attr* attribute) {
  const auto* annotation = dyn_cast<AnnotateAttr>(attribute);
  return annotation != nullptr && annotation->getAnnotation() == kPendingMark;
}

void makeShared(VarDecl& variable) {
  llvm::erase_if(variable.getAttrs(),
                 [](const Attr* attribute) { return isPendingMark(attribute) || isa<CUDADeviceAttr>(attribute); });
  variable.addAttr(CUDASharedAttr::Create(variable.getASTContext(), variable.getLocation()));
  // Only the default constructor is dropped; an initializer that is written out stays an error.
  const auto* construction =
      dyn_cast_or_null<CXXConstructExpr>(variable.hasInit() ? variable.getInit()->IgnoreImplicit() : nullptr);
  if (construction != nullptr && construction->getConstructor()->isDefaultConstructor()) variable.setInit(nullptr);
}

class SharedVariableFinisher : public MultiplexConsumer {
 public:
  SharedVariableFinisher(LangOptions& language, std::vector<std::unique_ptr<ASTConsumer>> next)
      : MultiplexConsumer(std::move(next)), language_(language) {}

  void InitializeSema(Sema& sema) override {
    sema_ = &sema;
    MultiplexConsumer::InitializeSema(sema);
  }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    if (!language_.GPUAllowDeviceInit) return MultiplexConsumer::HandleTopLevelDecl(group);
    language_.GPUAllowDeviceInit = false;
    for (Decl* declaration : group) forEachVariable(*declaration, [this](VarDecl& variable) { finish(variable); });
    const bool carryOn = MultiplexConsumer::HandleTopLevelDecl(group);
    language_.GPUAllowDeviceInit = true;
    return carryOn;
  }

  void HandleTranslationUnit(ASTContext& context) override {
    language_.GPUAllowDeviceInit = false;
    MultiplexConsumer::HandleTranslationUnit(context);
  }

 private:
  // Also makes up for the check that was turned off.
  void finish(VarDecl& variable) const {
    if (awaitsBecomingShared(variable)) makeShared(variable);
    if (variable.hasAttr<CUDASharedAttr>() || variable.hasAttr<CUDADeviceAttr>() ||
        variable.hasAttr<CUDAConstantAttr>()) {
      sema_->CUDA().checkAllowedInitializer(&variable);
    }
  }

  LangOptions& language_;
  Sema* sema_ = nullptr;
};

}  // namespace

bool awaitsBecomingShared(const Decl& declaration) { return llvm::any_of(declaration.attrs(), isPendingMark); }

std::unique_ptr<ASTConsumer> acceptSharedConstructors(LangOptions& language,
                                                      std::vector<std::unique_ptr<ASTConsumer>> next) {
  return std::make_unique<SharedVariableFinisher>(language, std::move(next));
}

}  // namespace softwarp::driver::dialect
