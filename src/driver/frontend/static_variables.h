// In relocatable code, Clang gives a static device variable a name that is unique in the program once it sees the host
// use it. Device code that was generated before then keeps the old name. So each counts as used from the start.
#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>

namespace softwarp::driver {

std::unique_ptr<clang::ASTConsumer> makeStaticVariableNamer();

}  // namespace softwarp::driver
