// Allocating, registering, freeing and describing memory.

#include "runtime/api/memory.h"

#include <utility>

#include "runtime/checking/checked_device.h"
#include "runtime/checking/misuses.h"

namespace softwarp::runtime::api {
namespace {

constexpr size_t kPitchAlignment = 512;

// Until the host waits for the device, pools may keep one part in this many of its memory for reuse.
constexpr size_t kSpareFraction = 64;

void allocateInto(Call& call, void** pointer, size_t bytes, cudaMemoryType type, unsigned hostFlags = 0) {
  output(pointer) = nullptr;
  call.forbidInCapture();
  *pointer = allocate(call, {nullptr, bytes, type, Allocation::Owner::Runtime, hostFlags});
}

// Returns the pitch.
size_t allocatePitched(Call& call, void** pointer, cudaExtent extent) {
  const size_t pitch = alignUp(extent.width, kPitchAlignment);
  size_t bytes = 0;
  const bool overflows = pitch < extent.width || __builtin_mul_overflow(pitch, extent.height, &bytes) ||
                         __builtin_mul_overflow(bytes, extent.depth, &bytes);
  require(!overflows, cudaErrorMemoryAllocation);
  allocateInto(call, pointer, bytes, cudaMemoryTypeDevice);
  return pitch;
}

[[noreturn]] void refuseFree(Call& call, const char* caller, const void* pointer, cudaError_t code) {
  if (call->isChecked) checking::reportBadFree(pointer, caller, checker::hostPlace());
  fail(code);
}

// Takes the allocation that starts at `pointer` out of the table.
Allocation withdraw(Call& call, const char* caller, const void* pointer, Allocation::Owner owner, bool isHost,
                    cudaError_t otherwise = cudaErrorInvalidValue) {
  const Allocation* found = call.allocationAt(pointer);
  if (found == nullptr || found->start != pointer || found->owner != owner ||
      (found->type == cudaMemoryTypeHost) != isHost) {
    refuseFree(call, caller, pointer, otherwise);
  }
  const Allocation allocation = *found;
  call->allocations.remove(pointer);
  allocation.context->pools.refund(allocation.pool, allocation.bytes);
  return allocation;
}

// Returns the memory's context, or null if no graph made it.
Context* freeGraphMemory(Call& call, const void* pointer) {
  if (!call->graphMemory.all.contains(pointer)) return nullptr;
  Context* const owner = call->graphMemory.all[pointer]->context;
  if (!std::exchange(call->graphMemory.all[pointer]->isAllocated, false))
    refuseFree(call, "cudaFree", pointer, cudaErrorInvalidValue);
  call->graphMemory.releaseUnused(call);
  return owner;
}

// With no pool, from the current one of the stream's device.
void allocateInStream(Call& call, void** pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t handle) {
  output(pointer) = nullptr;
  Stream& stream = call.stream(handle);
  if (pool == nullptr) pool = stream.context->pools.current;
  Context& source = holderOf(call, pool);
  const auto describe = [&] {
    cudaMemAllocNodeParams parameters = {};
    parameters.poolProps.allocType = cudaMemAllocationTypePinned;
    parameters.poolProps.location = {cudaMemLocationTypeDevice, source.ordinal};
    parameters.bytesize = bytes;
    AllocateOperation operation =
        allocateOperation(call, parameters, stream.captured.capture->graph, stream.captured.nodes);
    *pointer = parameters.dptr;
    return operation;
  };
  if (bytes == 0 || call.capture(stream, describe)) return;
  call.requireLive(stream);
  char* const reused = static_cast<char*>(source.deferredFrees.reuse(stream.queue, bytes));
  const Allocation allocation = {reused, bytes, cudaMemoryTypeDevice, Allocation::Owner::Runtime, 0, pool, &source};
  if (reused != nullptr) call->allocations.add(allocation);
  *pointer = reused != nullptr ? reused : call.on(source, [&] { return allocate(call, allocation); });
  source.pools.charge(pool, bytes);
}

cudaError_t freeMemory(void* pointer, bool isHost) {
  return use([&](Call& call) {
    if (pointer == nullptr) return;
    call.forbidInCapture();
    if (Context* const owner = isHost ? nullptr : freeGraphMemory(call, pointer)) {
      return call.on(*owner, [&] { call.awaitDevice(); });
    }
    release(call, withdraw(call, isHost ? "cudaFreeHost" : "cudaFree", pointer, Allocation::Owner::Runtime, isHost));
    call->collect();
  });
}

const Allocation& hostAllocation(Call& call, const void* pointer) {
  const Allocation* found = call.allocationAt(pointer);
  require(found != nullptr && found->type != cudaMemoryTypeDevice);
  return *found;
}

// Returns whether the memory can move. A __managed__ variable stays where the host's code expects it.
bool checkHint(Call& call, const void* pointer, size_t bytes) {
  const Allocation* found = call.allocationAt(pointer);
  if (found == nullptr && pointer != nullptr && call->device.properties().pageableMemoryAccess != 0) return true;
  require(found != nullptr && found->type == cudaMemoryTypeManaged && bytes <= found->bytesFrom(pointer));
  return found->owner != Allocation::Owner::Module;
}

// A device's ordinal, or cudaCpuDeviceId.
int placeOf(cudaMemLocation location) {
  require(location.type != cudaMemLocationTypeInvalid);
  if (location.type != cudaMemLocationTypeDevice) return cudaCpuDeviceId;
  requireDevice(location.id);
  return location.id;
}

}  // namespace

char* allocate(Call& call, Allocation wanted) {
  if (wanted.bytes == 0) return nullptr;
  const size_t spareBytes = call->device.properties().totalGlobalMem / kSpareFraction;
  call->deferredFrees.releaseFinished(std::max(call->pools.releaseThreshold(), spareBytes));
  void* memory = call->device.allocate(wanted.type, wanted.bytes);
  if (memory == nullptr && !call->deferredFrees.empty()) {
    call.awaitDevice();
    call->deferredFrees.releaseFinished();
    memory = call->device.allocate(wanted.type, wanted.bytes);
  }
  require(memory != nullptr, cudaErrorMemoryAllocation);
  if (call->isChecked && wanted.owner != Allocation::Owner::Runtime) {
    checking::noteRuntimesOwn(memory, wanted.owner == Allocation::Owner::Texture);
  }
  wanted.start = static_cast<char*>(memory);
  wanted.context = &*call;
  call->allocations.add(wanted);
  return wanted.start;
}

void release(Call& call, Allocation allocation) {
  call->allocations.remove(allocation.start);
  call.drainUsers(allocation);
  Device& device = allocation.context->device;
  // A GPU waits here for the kernels that other threads have launched since.
  call.unlocked([&] {
    if (allocation.owner == Allocation::Owner::Program) return device.unregisterHost(allocation.start);
    device.release(allocation.type, allocation.start, allocation.bytes);
  });
}

extern "C" {

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return use([&](Call& call) { allocateInto(call, pointer, bytes, cudaMemoryTypeDevice); });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return use([&](Call& call) {
    require(pitch != nullptr);
    *pitch = allocatePitched(call, pointer, {width, height, 1});
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  return use([&](Call& call) {
    output(pointer) = {nullptr, 0, extent.width, extent.height};
    pointer->pitch = allocatePitched(call, &pointer->ptr, extent);
  });
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  return use([&](Call& call) {
    require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
    allocateInto(call, pointer, bytes, cudaMemoryTypeManaged);
  });
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  return use([&](Call& call) { allocateInStream(call, pointer, bytes, nullptr, stream); });
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return use([&](Call& call) {
    require(pool != nullptr);
    allocateInStream(call, pointer, bytes, pool, stream);
  });
}

cudaError_t cudaFree(void* pointer) { return freeMemory(pointer, false); }

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return use([&](Call& call) {
    Stream& owner = call.stream(stream);
    if (pointer == nullptr || call.capture(owner, [&] { return freeOperation(call, pointer); })) return;
    call.requireLive(owner);
    if (freeGraphMemory(call, pointer) != nullptr) return;
    const Allocation allocation = withdraw(call, "cudaFreeAsync", pointer, Allocation::Owner::Runtime, false);
    call.submit(owner, [&](Queue& queue) {
      if (call->isChecked) return checking::releaseInOrder(queue, pointer);
      allocation.context->deferredFrees.add(allocation, owner.queue, queue.mark(false));
    });
  });
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) { return cudaHostAlloc(pointer, bytes, cudaHostAllocDefault); }

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  return use([&](Call& call) {
    require((flags & ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined)) == 0);
    allocateInto(call, pointer, bytes, cudaMemoryTypeHost, flags | cudaHostAllocMapped);
  });
}

cudaError_t cudaFreeHost(void* pointer) { return freeMemory(pointer, true); }

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
  return use([&](Call& call) {
    constexpr unsigned kKept = cudaHostRegisterPortable | cudaHostRegisterMapped;
    require((flags & ~(kKept | cudaHostRegisterIoMemory | cudaHostRegisterReadOnly)) == 0);
    require(pointer != nullptr && bytes != 0 && bytes <= ~reinterpret_cast<uintptr_t>(pointer));
    require(!call->allocations.overlap(pointer, bytes), cudaErrorHostMemoryAlreadyRegistered);
    call->device.registerHost(pointer, bytes);
    call->allocations.add({static_cast<char*>(pointer), bytes, cudaMemoryTypeHost, Allocation::Owner::Program,
                           (flags & kKept) | cudaHostAllocMapped, nullptr, &*call});
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return use([&](Call& call) {
    release(call, withdraw(call, "cudaHostUnregister", pointer, Allocation::Owner::Program, true,
                           cudaErrorHostMemoryNotRegistered));
    call->collect();
  });
}

cudaError_t cudaHostGetDevicePointer(void** devicePointer, void* hostPointer, unsigned flags) {
  return use([&](Call& call) {
    require(flags == 0);
    hostAllocation(call, hostPointer);
    output(devicePointer) = hostPointer;
  });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* hostPointer) {
  return use([&](Call& call) { output(flags) = hostAllocation(call, hostPointer).hostFlags; });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return use([&](Call& call) {
    const Allocation* found = call.allocationAt(pointer);
    output(attributes) = {};
    attributes->type = found != nullptr ? found->type : cudaMemoryTypeUnregistered;
    attributes->device = found != nullptr ? found->context->ordinal : cudaInvalidDeviceId;
    if (found != nullptr) attributes->devicePointer = const_cast<void*>(pointer);
    if (attributes->type != cudaMemoryTypeDevice) attributes->hostPointer = const_cast<void*>(pointer);
  });
}

cudaError_t cudaMemGetInfo(size_t* freeBytes, size_t* totalBytes) {
  return use([&](Call& call) {
    call->deferredFrees.releaseFinished();
    if (freeBytes != nullptr) *freeBytes = call->device.freeBytes();
    if (totalBytes != nullptr) *totalBytes = call->device.properties().totalGlobalMem;
  });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation location, unsigned flags,
                                 cudaStream_t stream) {
  return use([&](Call& call) {
    const std::shared_ptr<Stream> target = call.stream(stream).shared_from_this();
    require(flags == 0);
    const int place = placeOf(location);
    require(bytes != 0);
    call.requireLive(*target);
    if (!checkHint(call, pointer, bytes)) return;
    call.submit(*target, [&](Queue& queue) { queue.prefetch(pointer, bytes, place); });
  });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location) {
  return use([&](Call& call) {
    require(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy);
    const bool hasPlace = advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
    const int place = hasPlace ? placeOf(location) : cudaCpuDeviceId;
    require(bytes != 0);
    if (checkHint(call, pointer, bytes)) call->device.advise(pointer, bytes, advice, place);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes, unsigned flags) {
  return use([&](Call& call) {
    call.stream(stream);
    require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost || flags == cudaMemAttachSingle);
    checkHint(call, pointer, bytes);
  });
}

}  // extern "C"

}  // namespace softwarp::runtime::api
