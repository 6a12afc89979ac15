// Choosing, describing, configuring and resetting the device.

#include <softwarp/info.h>

#include <bit>
#include <cstdio>
#include <cstring>

#include "runtime/api/memory.h"
#include "runtime/code/code_store.h"
#include "runtime/support/host.h"
#include "runtime/support/settings.h"

namespace softwarp::runtime::api {
namespace {

const cudaDeviceProp& propertiesOf(int ordinal) { return contextOf(ordinal).device.properties(); }

void requireLimit(cudaLimit limit) { require(static_cast<unsigned>(limit) <= cudaLimitPersistingL2CacheSize); }

void prefer(Call& call, Preferences preferences) {
  call->device.prefer(preferences.flags & cudaDeviceScheduleMask, preferences.cache);
  call->preferences = preferences;
}

// Other devices may be at work on this one's pinned and managed memory, or on any of it as peers.
void releaseMemory(Call& call) {
  std::erase_if(call->graphMemory.all, [&](const auto& entry) { return entry.second->context == &*call; });
  std::vector<Allocation> own;
  for (const auto& [start, allocation] : call->allocations.all()) {
    if (allocation.context == &*call) own.push_back(allocation);
  }
  for (const Allocation& allocation : own) call->allocations.remove(allocation.start);
  for (const Allocation& allocation : own) release(call, allocation);
}

void reset(Call& call) {
  for (Context& context : call.contexts()) {
    // Its memory may be waiting to be freed in another device's stream.
    if (&context == &*call || !call->deferredFrees.empty()) call.drain(context);
  }
  call->device.collect();
  call->deferredFrees.releaseFinished();
  call->captures.abandonAll(*call);
  call->graphs.clear(*call, call.contexts().size() == 1);
  call->graphAccount = {};
  call->pools = {};
  call->textures.clear();
  call->streams.destroyAll();
  call->streams.configure(call->streams.legacy(), {});
  call->events.clear();
  call->modules.unloadAll(call->allocations);
  releaseMemory(call);
  for (Context& other : call.contexts()) {
    failureOf([&] { other.peers.remove(call->device, Peers::Grant::Any); });
    failureOf([&] { call->peers.remove(other.device, Peers::Grant::Any); });
  }
  call->preferences = {};
  call->device.reset();
  call->failure = cudaSuccess;
  call->isReady = false;
}

// How many of the properties that the program has filled in the device lives up to.
int scoreOf(const cudaDeviceProp& device, const cudaDeviceProp& wanted) {
  const auto meets = [&](auto cudaDeviceProp::* field) { return wanted.*field > 0 && device.*field >= wanted.*field; };
  return std::ranges::count(
      std::array{
          std::string_view(device.name) == std::string_view(wanted.name, strnlen(wanted.name, sizeof wanted.name)),
          std::pair(device.major, device.minor) >= std::pair(wanted.major, wanted.minor),
          meets(&cudaDeviceProp::totalGlobalMem), meets(&cudaDeviceProp::multiProcessorCount),
          meets(&cudaDeviceProp::sharedMemPerBlockOptin), meets(&cudaDeviceProp::l2CacheSize)},
      true);
}

}  // namespace

extern "C" {

cudaError_t cudaRuntimeGetVersion(int* version) {
  return query([&] { output(version) = CUDART_VERSION; });
}

cudaError_t cudaDriverGetVersion(int* version) {
  return query([&] { output(version) = selection().driverVersion; });
}

// It does not start the CPU device, so a process may count devices and then fork.
cudaError_t cudaGetDeviceCount(int* count) {
  return query([&] { output(count) = selection().deviceCount; });
}

cudaError_t cudaGetDevice(int* device) {
  return query([&] { output(device) = hostThread.context != nullptr ? hostThread.context->ordinal : 0; });
}

cudaError_t cudaSetDevice(int device) {
  return query([&] {
    Call call(contextOf(device));
    if (!call->isReady && call->failure == cudaSuccess) call->start();
    hostThread.context = &*call;
  });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return query([&] {
    require(wanted != nullptr);
    int& best = output(device) = 0;
    for (int other = 1; other < selection().deviceCount; ++other) {
      if (scoreOf(propertiesOf(other), *wanted) > scoreOf(propertiesOf(best), *wanted)) best = other;
    }
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return query([&] { output(properties) = propertiesOf(device); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return query([&] {
    const std::optional<int> found = attributeOf(propertiesOf(device), attribute);
    require(found.has_value());
    output(value) = *found;
  });
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int device) {
  return query([&] {
    const cudaDeviceProp& found = propertiesOf(device);
    require(text != nullptr && length > 0);
    std::snprintf(text, length, "%04X:%02X:%02X.0", found.pciDomainID, found.pciBusID, found.pciDeviceID);
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return use([&](Call& call) {
    require((flags & ~cudaDeviceMask) == 0 && std::popcount(flags & cudaDeviceScheduleMask) <= 1);
    prefer(call, {flags | cudaDeviceMapHost, call->preferences.cache});
  });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return query([&] { output(flags) = Call()->preferences.flags; });
}

cudaError_t cudaDeviceSynchronize() {
  return use([](Call& call) {
    call->captures.forbidAll(*call);
    call.awaitDevice();
  });
}

cudaError_t cudaDeviceReset() {
  return query([] {
    Call call;
    reset(call);
  });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return use([&](Call& call) {
    requireLimit(limit);
    const size_t mostPersisting = call->device.properties().persistingL2CacheMaxSize;
    require(limit != cudaLimitPersistingL2CacheSize || value <= mostPersisting);
    call.awaitDevice();
    call->device.setLimit(limit, value);
    if (limit == cudaLimitMallocHeapSize) call->allocations.noteSize(value);
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return use([&](Call& call) {
    requireLimit(limit);
    output(value) = call->device.limit(limit);
  });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return use([&](Call& call) {
    require(static_cast<unsigned>(config) <= cudaFuncCachePreferEqual);
    prefer(call, {call->preferences.flags, config});
  });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  return use([&](Call& call) { output(config) = call->preferences.cache; });
}

// Every GPU since Maxwell has fixed banks of four bytes.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  return use([&](Call&) { require(static_cast<unsigned>(config) <= cudaSharedMemBankSizeEightByte); });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  return use([&](Call&) { output(config) = cudaSharedMemBankSizeFourByte; });
}

// As on a GPU when no profiler is attached.
cudaError_t cudaProfilerStart() {
  return use([](Call&) {});
}
cudaError_t cudaProfilerStop() { return cudaProfilerStart(); }

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) { return cudaDeviceSetLimit(limit, value); }
cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit) { return cudaDeviceGetLimit(value, limit); }
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache config) { return cudaDeviceSetCacheConfig(config); }
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* config) { return cudaDeviceGetCacheConfig(config); }

void softwarpGetRuntimeInfo(softwarpRuntimeInfo* info) {
  const DiskCache& cache = codeStore().cache();
  static const std::string& cacheProblem = *new std::string(cache.problem());
  const DiskCache::Usage usage = cache.usage();
  *info = {.version = SOFTWARP_VERSION,
           .usesGpus = selection().usesGpus ? 1 : 0,
           .deviceReason = selection().reason.c_str(),
           .processor = hostProcessor().name.c_str(),
           .targetCpu = settings().cpu.c_str(),
           .engine = nameOf(settings().engine),
           .workers = static_cast<int>(settings().workers),
           .cacheFolder = settings().cacheFolder.c_str(),
           .cacheProblem = cacheProblem.c_str(),
           .cacheEntries = usage.entries,
           .cacheBytes = usage.bytes,
           .cacheLimitBytes = cache.limitBytes()};
}

}  // extern "C"

}  // namespace softwarp::runtime::api
