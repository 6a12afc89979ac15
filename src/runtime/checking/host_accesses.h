// What is said of the host's accesses that a guard has caught.
#pragma once

#include "checker/objects.h"

namespace softwarp::runtime::checking {

struct HostAccess {
  const char* address;
  bool isWrite;
  const void* instruction;
  size_t bytes = 1;  // a fault does not tell how wide it is
};

// The object is the device's or has been freed, or the access is before its start.
void reportForbidden(const HostAccess& access, const checker::Object& object);

void checkForRace(const HostAccess& access, checker::Object& object);

// The call that gives such memory back.
const char* releaserOf(const checker::Object& object);

}  // namespace softwarp::runtime::checking
