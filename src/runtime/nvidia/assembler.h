// PTX becomes machine code in the driver. That takes long but disturbs no running work, unlike loading the result, so
// the two are separate steps. The driver's linker would do too, but it assembles as for separate compilation, which
// costs registers and leaves accesses to shared memory unmerged.
#pragma once

#include <memory>
#include <shared_mutex>
#include <string>

#include "abi/protocol.h"
#include "runtime/nvidia/gpu.h"

namespace softwarp::runtime::nvidia {

abi::Gpu targetOf(const Gpu& gpu);

struct UnloadLibrary {
  void operator()(cu::Library library) const { driver.libraryUnload(library); }
};
using MachineCode = std::unique_ptr<cu::OpaqueLibrary, UnloadLibrary>;

// The driver keeps a cache of its own.
MachineCode assemble(Gpu& gpu, const std::string& ptx);

// While this is held, no thread is in the driver's assembler.
std::unique_lock<std::shared_mutex> pauseAssembler();

// To be called by a thread that has work assembled in the background: the driver must not be unloaded beneath that.
void finishAssemblingBeforeExit();

}  // namespace softwarp::runtime::nvidia
