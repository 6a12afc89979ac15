#pragma once

namespace llvm {
class Module;
}  // namespace llvm

namespace softwarp::compiler::ptx {

// Big-number code wraps add.cc and addc in a function each, and relies on inlining to bring them together. This inlines
// every function that takes the carry flag from its caller or may leave one for it.
void joinCarryChains(llvm::Module& module);

}  // namespace softwarp::compiler::ptx
