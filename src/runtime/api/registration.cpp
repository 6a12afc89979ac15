// What Clang's constructors call, for each object file with device code.

#include <cuda_runtime_api.h>

#include "runtime/api/context.h"
#include "runtime/api/registry.h"
#include "runtime/support/error.h"

namespace softwarp::runtime::api {
namespace {

struct FatBinaryWrapper {
  int magic;
  int version;
  const abi::ImageHeader* image;
};

Registry::Unit& unitOf(void** handle) { return *reinterpret_cast<Registry::Unit*>(handle); }

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void** __cudaRegisterFatBinary(void* wrapper) {
  const abi::ImageHeader& image = *static_cast<FatBinaryWrapper*>(wrapper)->image;
  if (image.magic != abi::kImageMagic) {
    report("an object file holds device code that swcc did not build; its kernels cannot be launched");
    return nullptr;
  }
  return reinterpret_cast<void**>(&registry().addImage(image));
}

void __cudaRegisterFunction(void** handle, const void* stub, char* /*function*/, const char* name, int /*threadLimit*/,
                            void* /*thread*/, void* /*block*/, void* /*blockSize*/, void* /*gridSize*/, int* /*warp*/) {
  if (handle != nullptr) registry().addKernel(unitOf(handle), stub, name);
}

void __cudaRegisterVar(void** handle, void* shadow, char* /*address*/, const char* name, int isExternal, size_t bytes,
                       int /*isConstant*/, int /*isGlobal*/) {
  if (handle != nullptr && isExternal == 0) registry().addVariable(unitOf(handle), shadow, bytes, name);
}

void __cudaRegisterTexture(void** handle, void* reference, char* address, const char* name, int /*type*/,
                           int /*readMode*/, int isExternal) {
  __cudaRegisterVar(handle, reference, address, name, isExternal, sizeof(textureReference), 0, 0);
}

void __cudaRegisterFatBinaryEnd(void** /*handle*/) {}

void __cudaUnregisterFatBinary(void** handle) {
  if (handle == nullptr || !registry().retire(unitOf(handle))) return;
  failureOf([] {
    Call call;
    for (Context& context : call.contexts()) call.drain(context);
  });
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace softwarp::runtime::api
