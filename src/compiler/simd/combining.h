// A histogram in global memory is a locked addition for each element, on cache lines that all cores fight over. If
// nothing in the kernel can see those counters, each worker may keep its additions in a small table of its own, and
// add the totals when it returns.
#pragma once

#include "compiler/simd/passes.h"

namespace softwarp::compiler {

// The table that an atomic addition goes through; null if it goes to memory.
GlobalVariable* combiningTableOf(const Instruction& atomic);

void createCombinedAdd(IRBuilder<>& builder, GlobalVariable* table, Value* address, Value* amount);
void createTableClear(IRBuilder<>& builder, GlobalVariable* table);
void createTableFlush(IRBuilder<>& builder, GlobalVariable* table);

}  // namespace softwarp::compiler
