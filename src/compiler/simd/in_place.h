#pragma once

#include "compiler/simd/lanes.h"

namespace softwarp::compiler {

// True, across a warp, if every thread that the collective's masks name is among the lanes that are running.
Value* createPartnersPresent(IRBuilderBase& builder, WaitCall collective, const LaneLayout& layout);

// Rewrites a collective whose partners are all running in terms of the few that widening knows. Those act on all the
// running lanes of a warp, whatever their masks.
void rewriteInPlace(WaitCall collective);

}  // namespace softwarp::compiler
