// What the library needs of a device. cpu/ and gpu/ each define it.
#pragma once

namespace softwarp::devicelib {

// Stops the kernel with cudaErrorIllegalAddress.
void failAccess();

}  // namespace softwarp::devicelib
