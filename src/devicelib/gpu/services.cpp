#include "devicelib/device.h"

namespace softwarp::devicelib {

void failAccess() { __asm__ volatile("st.global.u32 [%0], 0;" : : "l"(0UL)); }

}  // namespace softwarp::devicelib
