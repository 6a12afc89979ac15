// PTX becomes machine code in the driver. That takes long but disturbs no running work, unlike loading the result, so
// the two are separate steps.
#pragma once

#include <optional>
#include <shared_mutex>
#include <string>

#include "abi/protocol.h"
#include "runtime/nvidia/gpu.h"

namespace softwarp::runtime::nvidia {

abi::Gpu targetOf(const Gpu& gpu);

std::optional<std::string> cachedMachineCode(const Gpu& gpu, const std::string& ptx);
std::string assemble(Gpu& gpu, const std::string& ptx);

// While this is held, no thread is in the driver's assembler.
std::unique_lock<std::shared_mutex> pauseAssembler();

// To be called by a thread that has work assembled in the background: the driver must not be unloaded beneath that.
void finishAssemblingBeforeExit();

}  // namespace softwarp::runtime::nvidia
