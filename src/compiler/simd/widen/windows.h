// Covers the elements that a part's lanes want with few contiguous pieces of memory. Any pattern of known offsets comes
// out of this one plan: a run is one window, a broadcast is a window of one element, the fields of sixteen `float4`s
// are four windows, and a column is sixteen small ones.
#pragma once

#include "compiler/support/llvm.h"

namespace softwarp::compiler {

// A lane's wish for an element, on behalf of one member of the access.
struct Want {
  unsigned lane;  // within the part
  unsigned member;
};

struct Window {
  unsigned group;
  int64_t offset;                           // bytes from the group's base
  unsigned position;                        // in its bundle
  SmallVector<SmallVector<Want, 1>> wants;  // by element; the size is a power of two

  unsigned width() const { return wants.size(); }
};

// Windows that fill at most one vector together. Lanes are shuffled to and from bundles, not single windows.
using Bundle = SmallVector<Window, 1>;

// `lanes` has the group and the byte offset of each lane of the part, and nothing for a lane known to be off.
struct LanePlace {
  unsigned group;
  int64_t offset;
};
SmallVector<Bundle, 1> planWindows(int64_t elementBytes, ArrayRef<int64_t> memberOffsets,
                                   ArrayRef<std::optional<LanePlace>> lanes);

}  // namespace softwarp::compiler
