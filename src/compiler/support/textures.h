#pragma once

#include "compiler/support/builtins.h"

namespace softwarp::compiler {

// One of the device library's functions that take a texture object or a surface object.
inline bool isTextureFunction(const GlobalValue* value) {
  return value->getName().starts_with("__softwarp_texture_") || value->getName() == "__softwarp_surface_address";
}

// Clang makes a texture reference a variable, which the runtime fills with an object when the reference is bound.
inline bool readsTextureReference(const Value* value) {
  return calleeName(value).starts_with("llvm.nvvm.texsurf.handle");
}

}  // namespace softwarp::compiler
