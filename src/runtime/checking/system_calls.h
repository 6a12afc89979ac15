// The kernel of the operating system does not fault on a guarded page: it fails the call. So the C library's functions
// for input and output are replaced, in the program and its libraries, by ones that lift the guards and check the
// buffer as a whole.
#pragma once

namespace softwarp::runtime::checking {

void interceptSystemCalls();

}  // namespace softwarp::runtime::checking
