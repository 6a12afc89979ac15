#include "driver/dialect/execution_spaces.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>

#include "driver/dialect/function_hook.h"
#include "driver/dialect/repairs.h"

namespace softwarp::driver::dialect {
namespace {

using namespace clang;

template <class Attribute>
bool says(const FunctionDecl& function) {
  const auto* attribute = function.getAttr<Attribute>();
  return attribute != nullptr && !attribute->isImplicit();
}

struct Spaces {
  bool host = false, device = false, global = false;

  bool unsaid() const { return *this == Spaces(); }
  bool operator==(const Spaces&) const = default;
};

Spaces spacesOf(const FunctionDecl& function) {
  return {says<CUDAHostAttr>(function), says<CUDADeviceAttr>(function), says<CUDAGlobalAttr>(function)};
}

template <class Attribute>
void addIf(bool wanted, FunctionDecl& function) {
  if (wanted && !function.hasAttr<Attribute>())
    function.addAttr(Attribute::Create(function.getASTContext(), function.getLocation()));
}

void addSpaces(FunctionDecl& function, const Spaces& spaces) {
  addIf<CUDAHostAttr>(spaces.host, function);
  addIf<CUDADeviceAttr>(spaces.device, function);
  addIf<CUDAGlobalAttr>(spaces.global, function);
}

void setSpaces(FunctionDecl& function, const Spaces& spaces) {
  function.dropAttrs<CUDAHostAttr, CUDADeviceAttr, CUDAGlobalAttr>();
  addSpaces(function, spaces);
}

DeclContextLookupResult namesakesOf(FunctionDecl& function) {
  return function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName());
}

bool startsWithEmptyTemplate(const FunctionDecl& function) {
  const unsigned lists = function.getNumTemplateParameterLists();
  return lists > 0 && function.getTemplateParameterList(lists - 1)->empty();
}

class ExecutionSpaceMerger : public FunctionHook {
 public:
  explicit ExecutionSpaceMerger(Repairs& repairs) : repairs_(repairs) {}

  void handleFunction(FunctionDecl& function) override {
    if (FunctionDecl* earlier = findDifferingDeclaration(function)) {
      poolSpaces(function, *earlier);
    } else if (startsWithEmptyTemplate(function)) {
      matchTemplates(function);
    }
    deferCallChecks(function);
    repairs_.notice(function);
  }

  void HandleTagDeclDefinition(TagDecl* tag) override {
    const auto* record = dyn_cast<CXXRecordDecl>(tag);
    if (record == nullptr) return;
    for (CXXMethodDecl* method : record->methods()) {
      if (method->isExplicitlyDefaulted() && !method->isVirtual() && !spacesOf(*method).unsaid()) {
        addSpaces(*method, {.host = true, .device = true});
      }
    }
  }

  bool HandleTopLevelDecl(DeclGroupRef) override {
    if (!sema().CurContext->isTranslationUnit()) return true;  // an instantiation in the middle of something
    for (FunctionDecl* function : std::exchange(passingForInline_, {})) function->setImplicitlyInline(false);
    return true;
  }

 private:
  // Code for Clang, such as the C library's wrappers, does come as a pair of host and device overloads.
  static bool areOverloads(const FunctionDecl& earlier, const Spaces& before, const Spaces& now) {
    if (before.unsaid()) return earlier.isDefined();
    return !now.unsaid() && !(before.host && now.host) && !(before.device && now.device);
  }

  FunctionDecl* findDifferingDeclaration(FunctionDecl& function) const {
    for (NamedDecl* found : namesakesOf(function)) {
      FunctionDecl* earlier = found->getAsFunction();
      if (earlier == nullptr || earlier->isImplicit() || sema().SourceMgr.isInSystemHeader(earlier->getLocation()))
        continue;
      const Spaces before = spacesOf(*earlier), now = spacesOf(function);
      if (before == now || areOverloads(*earlier, before, now)) continue;
      if (!sema().IsOverload(&function, earlier, false, false)) return earlier;
    }
    return nullptr;
  }

  void poolSpaces(FunctionDecl& function, FunctionDecl& earlier) {
    const Spaces before = spacesOf(earlier), now = spacesOf(function);
    addSpaces(function, before);
    for (FunctionDecl* declaration : earlier.redecls()) addSpaces(*declaration, now);
    // Calls between the two declarations have already been refused.
    if (!earlier.isTemplateInstantiation()) {
      repairs_.addQualifiers(earlier.getFirstDecl()->getInnerLocStart(), now.host && !before.host,
                             now.device && !before.device);
    }
  }

  // Clang looks only among the templates that have the specialization's qualifiers.
  void matchTemplates(FunctionDecl& specialization) {
    for (NamedDecl* found : namesakesOf(specialization)) {
      const auto* candidate = dyn_cast<FunctionTemplateDecl>(found);
      if (candidate == nullptr) continue;
      FunctionDecl& pattern = *candidate->getTemplatedDecl();
      if (spacesOf(specialization).unsaid()) addSpaces(specialization, spacesOf(pattern));
      if (spacesOf(specialization) == spacesOf(pattern)) continue;
      afterDeclarator([&pattern, attributes = AttrVec(pattern.attrs())] {
        pattern.dropAttrs();
        if (!attributes.empty()) pattern.setAttrs(attributes);
      });
      setSpaces(pattern, spacesOf(specialization));
    }
  }

  // In an inline function, Clang puts off its complaints about host calls, and host_calls.h can then step in.
  void deferCallChecks(FunctionDecl& function) {
    const Spaces spaces = spacesOf(function);
    if (!sema().getLangOpts().CUDAIsDevice || !spaces.host || !spaces.device || function.isInlined() ||
        function.isTemplated())
      return;
    afterDeclarator([this, &function] {
      if (function.isInlined() || !function.isThisDeclarationADefinition()) return;
      function.setImplicitlyInline();
      passingForInline_.push_back(&function);
    });
  }

  Repairs& repairs_;
  std::vector<FunctionDecl*> passingForInline_;
};

}  // namespace

std::unique_ptr<ASTConsumer> makeExecutionSpaceMerger(Repairs& repairs) {
  return std::make_unique<ExecutionSpaceMerger>(repairs);
}

}  // namespace softwarp::driver::dialect
