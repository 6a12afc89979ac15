#include "driver/dialect/cast_alignment.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Basic/SourceManager.h>

namespace softwarp::driver::dialect {
namespace {

using namespace clang;

// The variable that an address or an lvalue lies in.
VarDecl* variableOf(Expr* expression) {
  expression = expression->IgnoreParens();
  if (auto* cast = dyn_cast<ImplicitCastExpr>(expression))
    return cast->getCastKind() != CK_LValueToRValue ? variableOf(cast->getSubExpr()) : nullptr;
  if (auto* element = dyn_cast<ArraySubscriptExpr>(expression)) return variableOf(element->getBase());
  if (auto* member = dyn_cast<MemberExpr>(expression)) return variableOf(member->getBase());
  if (auto* address = dyn_cast<UnaryOperator>(expression))
    return address->getOpcode() == UO_AddrOf ? variableOf(address->getSubExpr()) : nullptr;
  if (auto* sum = dyn_cast<BinaryOperator>(expression))
    return sum->isAdditiveOp() ? variableOf(sum->getLHS()) : nullptr;
  auto* name = dyn_cast<DeclRefExpr>(expression);
  return name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
}

class CastAligner : public ASTConsumer, public DynamicRecursiveASTVisitor {
 public:
  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl* declaration : group) {
      const ASTContext& context = declaration->getASTContext();
      if (context.getLangOpts().CUDAIsDevice &&
          !context.getSourceManager().isInSystemHeader(declaration->getLocation()))
        TraverseDecl(declaration);
    }
    return true;
  }

  bool VisitExplicitCastExpr(ExplicitCastExpr* cast) override {
    Expr* operand = cast->getSubExpr();
    if (cast->isInstantiationDependent() || !cast->getType()->isPointerType() || !operand->getType()->isPointerType())
      return true;
    const QualType target = cast->getType()->getPointeeType();
    VarDecl* variable = variableOf(operand);
    // The generator may already have placed any other variable.
    if (variable == nullptr || !variable->hasAttr<CUDASharedAttr>() || variable->isTemplated() ||
        !(variable->isLocalVarDecl() || variable->hasExternalStorage()) || !target->isObjectType() ||
        target->isIncompleteType())
      return true;
    ASTContext& context = variable->getASTContext();
    const CharUnits alignment = context.getTypeAlignInChars(target);
    if (alignment <= context.getTypeAlignInChars(context.getBaseElementType(variable->getType()))) return true;
    Expr* bytes = IntegerLiteral::Create(context, llvm::APInt(32, alignment.getQuantity()), context.IntTy, {});
    variable->addAttr(AlignedAttr::CreateImplicit(context, true, bytes, {}, AlignedAttr::GNU_aligned));
    // The generator does not look through a unary plus.
    cast->setSubExpr(UnaryOperator::Create(context, operand, UO_Plus, operand->getType(), VK_PRValue, OK_Ordinary,
                                           operand->getBeginLoc(), false, {}));
    return true;
  }
};

}  // namespace

std::unique_ptr<ASTConsumer> makeCastAligner() { return std::make_unique<CastAligner>(); }

}  // namespace softwarp::driver::dialect
