#include "runtime/api/pools.h"

#include <algorithm>
#include <cstring>

#include "runtime/api/context.h"

namespace softwarp::runtime::api {
namespace {

template <class T>
std::span<std::byte> bytesOf(T& value) {
  return std::as_writable_bytes(std::span(&value, 1));
}

std::span<std::byte> fieldOf(Pool& pool, cudaMemPoolAttr attribute) {
  switch (attribute) {
    case cudaMemPoolReuseFollowEventDependencies:
    case cudaMemPoolReuseAllowOpportunistic:
    case cudaMemPoolReuseAllowInternalDependencies:
      return bytesOf(pool.reusePolicies[attribute - cudaMemPoolReuseFollowEventDependencies]);
    case cudaMemPoolAttrReleaseThreshold:
      return bytesOf(pool.releaseThreshold);
    case cudaMemPoolAttrReservedMemCurrent:
    case cudaMemPoolAttrUsedMemCurrent:
      return bytesOf(pool.used);
    case cudaMemPoolAttrReservedMemHigh:
      return bytesOf(pool.mostReserved);
    case cudaMemPoolAttrUsedMemHigh:
      return bytesOf(pool.mostUsed);
  }
  fail(cudaErrorInvalidValue);
}

void checkLocation(cudaMemLocation location) {
  require(location.type != cudaMemLocationTypeInvalid);
  require(location.type == cudaMemLocationTypeDevice, cudaErrorNotSupported, "pools hold device memory");
  requireDevice(location.id);
}

}  // namespace

void Pools::charge(cudaMemPool_t handle, size_t bytes) {
  Pool& pool = all.at(handle);
  pool.used += bytes;
  pool.mostUsed = std::max(pool.mostUsed, pool.used);
  pool.mostReserved = std::max(pool.mostReserved, pool.used);
}

void Pools::refund(cudaMemPool_t handle, size_t bytes) {
  if (all.contains(handle)) all.at(handle).used -= bytes;
}

void checkPoolProperties(const cudaMemPoolProps& properties) {
  require(properties.allocType == cudaMemAllocationTypePinned);
  require(properties.handleTypes == cudaMemHandleTypeNone, cudaErrorNotSupported);
  checkLocation(properties.location);
}

extern "C" {

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return use([&](Call& call) {
    requireDevice(device);
    output(pool) = call->pools.standard;
  });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return use([&](Call& call) {
    requireDevice(device);
    output(pool) = call->pools.current;
  });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return use([&](Call& call) {
    requireDevice(device);
    require(call->pools.all.contains(pool));
    call->pools.current = pool;
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return use([&](Call& call) {
    checkPoolProperties(output(properties));
    output(pool) = call->pools.all.add({});
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return use([&](Call& call) {
    require(pool != call->pools.standard);
    call->pools.all.remove(pool);
    if (pool == call->pools.current) call->pools.current = call->pools.standard;
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return use([&](Call& call) {
    std::ranges::copy(fieldOf(call->pools.all.at(pool), attribute), &output(static_cast<std::byte*>(value)));
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return use([&](Call& call) {
    require(value != nullptr);
    const std::span<std::byte> field = fieldOf(call->pools.all.at(pool), attribute);
    const bool isHighMark = attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
    require(isHighMark ? *static_cast<uint64_t*>(value) == 0 : attribute <= cudaMemPoolAttrReleaseThreshold);
    std::memcpy(field.data(), value, field.size());
    call->pools.charge(pool, 0);
  });
}

// The one device can always use its pools.
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* accesses, size_t count) {
  return use([&](Call& call) {
    require(call->pools.all.contains(pool));
    for (const cudaMemAccessDesc& access : listOf(accesses, count)) {
      checkLocation(access.location);
      require(access.flags == cudaMemAccessFlagsProtReadWrite, cudaErrorInvalidDevice);
    }
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*bytesToKeep*/) {
  return use([&](Call& call) {
    require(call->pools.all.contains(pool));
    call->deferredFrees.releaseFinished();
  });
}

}  // extern "C"

}  // namespace softwarp::runtime::api
