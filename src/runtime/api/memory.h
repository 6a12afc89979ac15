// Memory for the other parts of the API.
#pragma once

#include "runtime/api/context.h"

namespace softwarp::runtime::api {

// Takes memory from the device and enters it in the table. `wanted` has all but its start. Null for no bytes.
char* allocate(Call& call, Allocation wanted);

// Takes an allocation out of the table, and gives it back once the work submitted so far is done.
void release(Call& call, Allocation allocation);

}  // namespace softwarp::runtime::api
