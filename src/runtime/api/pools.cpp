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

Context& contextAt(Call& call, cudaMemLocation location) {
  require(location.type != cudaMemLocationTypeInvalid);
  require(location.type == cudaMemLocationTypeDevice, cudaErrorNotSupported, "pools hold device memory");
  return call.context(location.id);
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

Context& holderOf(Call& call, cudaMemPool_t pool) {
  Context& holder = call.holder([&](const Context& context) { return context.pools.all.contains(pool); });
  require(holder.pools.all.contains(pool));
  return holder;
}

Context& holderOf(Call& call, const cudaMemPoolProps& properties) {
  require(properties.allocType == cudaMemAllocationTypePinned);
  require(properties.handleTypes == cudaMemHandleTypeNone, cudaErrorNotSupported);
  return contextAt(call, properties.location);
}

void openTo(Context& user, const Context& holder) {
  if (&user == &holder) return;
  require(canAccess(user, holder), cudaErrorInvalidDevice);
  user.peers.add(holder.device, Peers::Grant::Pool);
}

extern "C" {

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return useDevice(device, [&](Call& call) { output(pool) = call->pools.standard; });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return useDevice(device, [&](Call& call) { output(pool) = call->pools.current; });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return useDevice(device, [&](Call& call) {
    require(call->pools.all.contains(pool));
    call->pools.current = pool;
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return use([&](Call& call) {
    Context& holder = holderOf(call, output(properties));
    output(pool) = holder.pools.all.add({});
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return use([&](Call& call) {
    Pools& pools = holderOf(call, pool).pools;
    require(pool != pools.standard);
    pools.all.remove(pool);
    if (pool == pools.current) pools.current = pools.standard;
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return use([&](Call& call) {
    std::ranges::copy(fieldOf(holderOf(call, pool).pools.all.at(pool), attribute),
                      &output(static_cast<std::byte*>(value)));
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return use([&](Call& call) {
    require(value != nullptr);
    const std::span<std::byte> field = fieldOf(holderOf(call, pool).pools.all.at(pool), attribute);
    const bool isHighMark = attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
    require(isHighMark ? *static_cast<uint64_t*>(value) == 0 : attribute <= cudaMemPoolAttrReleaseThreshold);
    std::memcpy(field.data(), value, field.size());
    holderOf(call, pool).pools.charge(pool, 0);
  });
}

// A device can always use its own pools. Access that another was given stays, since other pools may need it.
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* accesses, size_t count) {
  return use([&](Call& call) {
    const Context& holder = holderOf(call, pool);
    for (const cudaMemAccessDesc& access : listOf(accesses, count)) {
      Context& user = contextAt(call, access.location);
      require(&user != &holder || access.flags == cudaMemAccessFlagsProtReadWrite, cudaErrorInvalidDevice);
      if (access.flags != cudaMemAccessFlagsProtNone) openTo(user, holder);
    }
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytesToKeep) {
  return use([&](Call& call) { holderOf(call, pool).deferredFrees.releaseFinished(bytesToKeep); });
}

}  // extern "C"

}  // namespace softwarp::runtime::api
