#pragma once

#include "driver/dialect/tokens.h"

namespace softwarp::driver::dialect {

// The parts of nvcc's dialect that tokens alone give away, wherever in the file they stand: launch brackets with
// spaces in them, PTX registers with one `%`, and a `#pragma unroll` with no loop.
// Applying the edits leaves nothing more to find.
Edits findDialectEdits(const Tokens& tokens);

}  // namespace softwarp::driver::dialect
