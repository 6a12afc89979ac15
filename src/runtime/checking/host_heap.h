// malloc and free on the host: how large its buffers are, and whether it frees memory that is CUDA's.
#pragma once

#include <cstddef>
#include <optional>

namespace softwarp::runtime::checking {

// Must come before the program's first allocation to be of use for that one.
void interceptHostHeap();

// The size of the block from malloc or new that starts here, if it is among those that are remembered.
std::optional<size_t> hostBlockAt(const void* start);

}  // namespace softwarp::runtime::checking
