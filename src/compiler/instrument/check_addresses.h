#pragma once

#include "compiler/variant.h"

namespace softwarp::compiler {

// For a launch that was given a plain host pointer: makes each access outside the device's arena ask the runtime
// whether a GPU could reach that address. The CPU itself would not object.
void checkAddresses(Variant& variant);

}  // namespace softwarp::compiler
