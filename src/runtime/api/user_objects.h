// Objects of the program's whose lifetime graphs share.
#pragma once

#include <driver_types.h>

#include <map>
#include <memory>

#include "runtime/api/handles.h"

namespace softwarp::runtime::api {

struct Reference {
  std::shared_ptr<void> object;
  uint64_t count = 0;
};

// Those of one owner.
using References = std::map<cudaUserObject_t, Reference>;

struct UserObjects {
  Handles<cudaUserObject_t, std::weak_ptr<void>, cudaErrorInvalidValue> all;
  References ofProgram;
};

}  // namespace softwarp::runtime::api
