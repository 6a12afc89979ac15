// What Clang's constructors call, for each object file with device code.

#include <cuda_runtime_api.h>

#include "runtime/api/registry.h"
#include "runtime/support/error.h"

namespace softwarp::runtime::api {
namespace {

struct FatBinaryWrapper {
  int magic;
  int version;
  const abi::ImageHeader* image;
};

Registry::Image& imageOf(void** handle) { return *reinterpret_cast<Registry::Image*>(handle); }

// The host may read them before its first call, and Clang leaves their host copies without values.
void initializeManaged(const Registry::Image& image) {
  Program alone({image.header});
  for (const abi::VariableInfo& variable : alone.info().variables) {
    if (const auto shadow = image.managed.find(variable.name); shadow != image.managed.end()) {
      initialize(shadow->second, variable);
    }
  }
}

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
  if (handle != nullptr) registry().addKernel(imageOf(handle), stub, name);
}

void __cudaRegisterVar(void** handle, void* shadow, char* /*address*/, const char* name, int isExternal,
                       size_t /*bytes*/, int /*isConstant*/, int /*isGlobal*/) {
  if (handle != nullptr && isExternal == 0) registry().addVariable(imageOf(handle), shadow, name);
}

void __softwarpRegisterManaged(const char* begin, const char* end) {
  registry().addManagedSection({begin, static_cast<size_t>(end - begin)});
}

void __cudaRegisterFatBinaryEnd(void** handle) {
  if (handle == nullptr || imageOf(handle).managed.empty()) return;
  if (const auto failure = failureOf([&] { initializeManaged(imageOf(handle)); })) {
    report("cannot give __managed__ variables their first values: " + failure->detail);
  }
}

void __cudaUnregisterFatBinary(void** handle) {
  if (handle != nullptr) registry().retire(imageOf(handle));
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace softwarp::runtime::api
