#pragma once

#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/SemaConsumer.h>

namespace softwarp::driver::dialect {

// A consumer that sees each function of the user's after Clang has read its attributes, and before Clang matches it
// with earlier declarations or reads its body.
class FunctionHook : public clang::SemaConsumer {
 public:
  void InitializeSema(clang::Sema& sema) override;

  virtual void handleFunction(clang::FunctionDecl& function) = 0;

 protected:
  clang::Sema& sema() const { return *sema_; }

  // Runs `step` once Clang has dealt with the present declarator.
  void afterDeclarator(std::function<void()> step) { steps_.push_back(std::move(step)); }

 private:
  clang::Sema* sema_ = nullptr;
  clang::AttributeFactory factory_;
  clang::AttributePool pool_{factory_};
  std::vector<std::function<void()>> steps_;
};

}  // namespace softwarp::driver::dialect
