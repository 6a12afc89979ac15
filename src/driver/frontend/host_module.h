#pragma once

#include "driver/frontend/device_module.h"

namespace softwarp::driver {

// Makes an object with relocatable device code complete in itself, so that any linker can link it.
void finishHostModule(llvm::Module& module, const DeviceCode& code);

}  // namespace softwarp::driver
