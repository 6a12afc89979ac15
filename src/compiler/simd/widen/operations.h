// The vector form of each kind of instruction. Each function writes code for the chunk's active lanes.
#pragma once

#include "compiler/simd/analysis/accesses.h"
#include "compiler/simd/passes.h"
#include "compiler/simd/widen/chunk.h"

namespace softwarp::compiler {

// An instruction whose result is not varying: one scalar copy for each group.
Values widenByGroup(Chunk& chunk, Instruction& instruction);

// Empty if the instruction has no vector form.
std::optional<Values> widenArithmetic(Chunk& chunk, Instruction& instruction);

Values widenDivision(Chunk& chunk, Instruction& instruction);

Values widenCollective(Chunk& chunk, WaitCall collective);

// For atomicrmw and cmpxchg.
Values widenAtomic(Chunk& chunk, Instruction& atomic);

// Defines the results of loads. Returns true if the access is still done one lane at a time.
bool widenAccess(Chunk& chunk, const Access& access);

void widenPrefetch(Chunk& chunk, Instruction& prefetch, const Address& address);

// Runs `body` for each active lane in turn, on that lane's values of `operands`, and gathers its results.
using LaneBody = function_ref<Value*(ArrayRef<Value*> operands)>;
Values forEachLane(Chunk& chunk, ArrayRef<Value*> operands, Type* result, LaneBody body, bool unroll = false);

// What works for any instruction.
Values widenLaneByLane(Chunk& chunk, Instruction& instruction);

}  // namespace softwarp::compiler
