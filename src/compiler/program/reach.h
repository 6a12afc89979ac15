#pragma once

#include "compiler/support/llvm.h"

namespace softwarp::compiler {

// Everything that some functions name, directly or through other functions and through constant tables.
struct Reach {
  SetVector<const GlobalValue*> values;
  bool callsIndirectly = false;
};

// A kernel that is only named, to be launched, is reached but not entered.
Reach reachFrom(ArrayRef<const Function*> roots);

inline bool isKernel(const Function& function) { return function.getCallingConv() == CallingConv::PTX_Kernel; }

}  // namespace softwarp::compiler
