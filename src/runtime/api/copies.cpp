// Copies and memsets of every shape, and when each returns to the host.

#include "runtime/api/copies.h"

#include <fmt/core.h>

#include "runtime/checking/transfers.h"

namespace softwarp::runtime::api {
namespace {

// A copy from pageable memory of up to this size need not wait for the stream, as on a GPU.
constexpr size_t kStagedBytes = 64 * kKiB;

bool isEmpty(const cudaExtent& extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

// From the first byte to the last.
size_t spanOf(const Region& region, const cudaExtent& extent) {
  size_t rows = 0;
  size_t slices = 0;
  size_t span = 0;
  const bool overflows = __builtin_mul_overflow(extent.height - 1, region.rowPitch, &rows) ||
                         __builtin_mul_overflow(extent.depth - 1, region.slicePitch, &slices) ||
                         __builtin_add_overflow(rows, slices, &span) ||
                         __builtin_add_overflow(span, extent.width, &span);
  require(!overflows);
  return span;
}

struct Memory {
  cudaMemoryType type;
  Context* context;
};

// Checks one side of a transfer.
Memory check(Call& call, const char* side, const Region& region, const cudaExtent& extent, bool mustBeKnown) {
  const Allocation* found = call.allocationAt(region.start);
  if (found != nullptr) {
    const size_t span = spanOf(region, extent);
    const size_t room = found->bytesFrom(region.start);
    if (span > room)
      fail(cudaErrorInvalidValue, fmt::format("{} bytes do not fit in the {}, which has {}", span, side, room));
    return {found->type, found->context};
  }
  if (region.start == nullptr) fail(cudaErrorInvalidValue, fmt::format("the {} is a null pointer", side));
  if (call->device.owns(region.start))
    fail(cudaErrorInvalidValue, fmt::format("the {} is in no live allocation", side));
  if (mustBeKnown) fail(cudaErrorInvalidValue, fmt::format("the {} is not device memory", side));
  return {cudaMemoryTypeUnregistered, nullptr};
}

struct Sides {
  Memory to;
  Memory from;

  bool anyPageable() const { return to.type == cudaMemoryTypeUnregistered || from.type == cudaMemoryTypeUnregistered; }
};

Sides check(Call& call, const Copy& copy, cudaMemcpyKind kind) {
  if (call->isChecked) {
    // A __managed__ variable becomes known when it is first looked up.
    for (const Region& side : {copy.to, copy.from}) call.allocationAt(side.start);
    checking::inspect(copy, kind, checker::hostPlace());
  }
  const bool isWithinDevice = kind == cudaMemcpyDeviceToDevice;
  return {check(call, "destination", copy.to, copy.extent, isWithinDevice || kind == cudaMemcpyHostToDevice),
          check(call, "source", copy.from, copy.extent, isWithinDevice || kind == cudaMemcpyDeviceToHost)};
}

Memory check(Call& call, const Fill& fill) {
  if (call->isChecked) {
    call.allocationAt(fill.to.start);
    checking::inspect(fill, checker::hostPlace());
  }
  return check(call, "destination", fill.to, fill.extent, true);
}

// A blocking call also takes its turn in the default stream of any other device whose memory it touches.
template <class Add>
void submitWithOwners(Call& call, Stream& stream, Order order, std::initializer_list<Memory> touched, Add add) {
  const auto forEachOwner = [&](auto visit) {
    for (const Memory& memory : touched) {
      const bool isAbroad = memory.type == cudaMemoryTypeDevice && memory.context != stream.context;
      if (isAbroad && !order.isAsync) visit(memory.context->streams.legacy());
    }
  };
  const auto follow = [&](Stream& later, Stream& earlier) {
    const std::shared_ptr<Marker> end = earlier.context->streams.observe(earlier).mark(false);
    call.submit(later, [&](Queue& queue) { queue.waitFor(*end); });
  };
  forEachOwner([&](Stream& other) { follow(stream, other); });
  call.submit(stream, add);
  forEachOwner([&](Stream& other) { follow(other, stream); });
}

void checkKind(cudaMemcpyKind kind) {
  require(static_cast<unsigned>(kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
}

void submitLinear(Call& call, void* to, const void* from, size_t bytes, cudaMemcpyKind kind, Order order) {
  submitCopy(call, {regionAt(to), regionAt(from), {bytes, 1, 1}}, kind, order);
}

cudaError_t copyLinear(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, Order order) {
  return use(Action::Copy, [&](Call& call) { submitLinear(call, to, from, bytes, kind, order); });
}

cudaError_t copyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t bytes, Order order) {
  return use(Action::Copy, [&](Call& call) {
    requireDevice(toDevice);
    requireDevice(fromDevice);
    submitLinear(call, to, from, bytes, cudaMemcpyDeviceToDevice, order);
  });
}

cudaError_t copyRows(const Copy& copy, cudaMemcpyKind kind, Order order) {
  return use(Action::Copy, [&](Call& call) {
    if (copy.extent.width > std::min(copy.to.rowPitch, copy.from.rowPitch) && copy.extent.height != 0) {
      fail(copy.extent.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue,
           "a pitch is less than the width");
    }
    submitCopy(call, copy, kind, order);
  });
}

Region regionOf(const cudaPitchedPtr& pointer, const cudaPos& position, const cudaExtent& extent) {
  require(extent.height * extent.depth <= 1 || position.x + extent.width <= pointer.pitch, cudaErrorInvalidPitchValue);
  require(extent.depth <= 1 || position.y + extent.height <= pointer.ysize);
  Region region = regionAt(pointer.ptr, pointer.pitch, pointer.pitch * pointer.ysize);
  region.start += (position.z * region.slicePitch) + (position.y * region.rowPitch) + position.x;
  return region;
}

// If an array takes part, the width and the array's position are in its texels.
Copy copyOf(Call& call, const cudaMemcpy3DParms& copy) {
  checkArrayDirection(copy.dstArray, copy.srcArray, copy.kind);
  const auto texelBytesOf = [&](cudaArray_t array) { return Format(arrayAt(call, array).format).texelBytes(); };
  const cudaArray_t anArray = copy.srcArray != nullptr ? copy.srcArray : copy.dstArray;
  const size_t unit = anArray != nullptr ? texelBytesOf(anArray) : 1;
  const cudaExtent extent = {copy.extent.width * unit, copy.extent.height, copy.extent.depth};
  const auto sideOf = [&](cudaArray_t array, const cudaPitchedPtr& pointer, const cudaPos& position) {
    if (array == nullptr) return regionOf(pointer, position, extent);
    require(pointer.ptr == nullptr && texelBytesOf(array) == unit);
    return arrayAt(call, array).part({position.x * unit, position.y, position.z}, extent);
  };
  return {sideOf(copy.dstArray, copy.dstPtr, copy.dstPos), sideOf(copy.srcArray, copy.srcPtr, copy.srcPos), extent};
}

cudaError_t copyVolume(const cudaMemcpy3DParms* copy, Order order) {
  return use(Action::Copy, [&](Call& call) {
    require(copy != nullptr);
    submitCopy(call, copyOf(call, *copy), copy->kind, order);
  });
}

// `wrongWay` is the one direction between host and device that would put the variable on the host's side.
char* partOfVariable(Call& call, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                     cudaMemcpyKind wrongWay) {
  const Allocation& variable = call->modules.variable(call, symbol);
  if (offset > variable.bytes || bytes > variable.bytes - offset) {
    fail(cudaErrorInvalidValue, fmt::format("{} bytes at offset {} go past the end of the variable, which has {}",
                                            bytes, offset, variable.bytes));
  }
  require(kind != wrongWay && kind != cudaMemcpyHostToHost, cudaErrorInvalidMemcpyDirection);
  return variable.start + offset;
}

cudaError_t copyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind,
                         Order order) {
  return use(Action::Copy, [&](Call& call) {
    submitLinear(call, partOfVariable(call, symbol, bytes, offset, kind, cudaMemcpyDeviceToHost), from, bytes, kind,
                 order);
  });
}

cudaError_t copyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                           Order order) {
  return use(Action::Copy, [&](Call& call) {
    submitLinear(call, to, partOfVariable(call, symbol, bytes, offset, kind, cudaMemcpyHostToDevice), bytes, kind,
                 order);
  });
}

cudaError_t fillVolume(const cudaPitchedPtr& to, int value, const cudaExtent& extent, Order order) {
  return use(Action::Copy, [&](Call& call) {
    const std::shared_ptr<Stream> stream = call.stream(order.stream).shared_from_this();
    if (isEmpty(extent)) return;
    require(extent.height * extent.depth == 1 || extent.width <= to.pitch);
    const Fill fill = {regionOf(to, {}, extent), static_cast<unsigned char>(value), extent};
    const Memory memory = check(call, fill);
    const FillOperation operation = {{to.ptr, to.pitch, fill.value, 1, extent.width, extent.height}, fill};
    if (order.isAsync && call.capture(*stream, [&] { return operation; })) return;
    submitWithOwners(call, *stream, order, {memory}, [&](Queue& queue) { queue.fill(fill); });
    if (!order.isAsync && memory.type != cudaMemoryTypeDevice) call.await(*stream);
  });
}

cudaError_t fillRows(void* to, size_t pitch, int value, size_t width, size_t height, Order order) {
  return fillVolume({to, pitch, width, height}, value, {width, height, 1}, order);
}

}  // namespace

void submitCopy(Call& call, const Copy& copy, cudaMemcpyKind kind, Order order) {
  checkKind(kind);
  const std::shared_ptr<Stream> stream = call.stream(order.stream).shared_from_this();
  if (isEmpty(copy.extent)) return;
  const Sides sides = check(call, copy, kind);
  const auto [to, from] = sides;
  if (order.isAsync &&
      call.capture(*stream, [&] { return CopyOperation{parametersOf(copy, kind), copy, sides.anyPageable()}; }))
    return;

  const bool isPageable = from.type == cudaMemoryTypeUnregistered;
  const bool canStage = isPageable && bytesIn(copy.extent) <= kStagedBytes;
  // As CUDA documents, a blocking copy to a GPU waits for the stream, and may return before the bytes have arrived.
  const bool waitsFirst = !order.isAsync && canStage && to.type == cudaMemoryTypeDevice && call->device.isAcrossBus();
  if (waitsFirst) {
    call.requireLive(*stream);
    call.await(*stream);
  }
  const bool mayReturnEarly = order.isAsync || waitsFirst
                                  ? to.type != cudaMemoryTypeUnregistered
                                  : to.type == cudaMemoryTypeDevice && from.type == cudaMemoryTypeDevice;
  const bool isStaged = mayReturnEarly && canStage;
  submitWithOwners(call, *stream, order, {to, from}, [&](Queue& queue) {
    if (isStaged) return queue.copyFromPageable(copy);
    sides.anyPageable() ? queue.copyPageable(copy, true) : queue.copy(copy);
  });
  if (!mayReturnEarly || (isPageable && !isStaged)) call.await(*stream);
}

void checkArrayDirection(cudaArray_const_t to, cudaArray_const_t from, cudaMemcpyKind kind) {
  const auto allows = [&](cudaArray_const_t array, cudaMemcpyKind wrongWay) {
    return array == nullptr || (kind != wrongWay && kind != cudaMemcpyHostToHost);
  };
  require(allows(to, cudaMemcpyDeviceToHost) && allows(from, cudaMemcpyHostToDevice), cudaErrorInvalidMemcpyDirection);
}

cudaMemcpy3DParms parametersOf(const Copy& copy, cudaMemcpyKind kind) {
  const auto pointerTo = [&](const Region& region) {
    const size_t pitch = std::max(region.rowPitch, copy.extent.width);
    const size_t rows = copy.extent.depth > 1 ? region.slicePitch / pitch : copy.extent.height;
    return cudaPitchedPtr{region.start, pitch, copy.extent.width, rows};
  };
  return {nullptr, {}, pointerTo(copy.from), nullptr, {}, pointerTo(copy.to), copy.extent, kind};
}

CopyOperation operationOf(Call& call, const cudaMemcpy3DParms& parameters) {
  checkKind(parameters.kind);
  const Copy copy = copyOf(call, parameters);
  require(!isEmpty(copy.extent));
  return {parameters, copy, check(call, copy, parameters.kind).anyPageable()};
}

FillOperation operationOf(Call& call, const cudaMemsetParams& parameters) {
  const unsigned size = parameters.elementSize;
  require((size == 1 || size == 2 || size == 4) && parameters.width <= SIZE_MAX / size);
  const Fill fill = {regionAt(parameters.dst, parameters.height > 1 ? parameters.pitch : 0),
                     parameters.value,
                     {parameters.width * size, parameters.height, 1},
                     size};
  require(!isEmpty(fill.extent) && (parameters.height == 1 || fill.extent.width <= parameters.pitch));
  require((reinterpret_cast<uintptr_t>(parameters.dst) | fill.to.rowPitch) % size == 0);
  check(call, fill);
  return {parameters, fill};
}

void perform(Call& call, Stream& stream, const CopyOperation& operation) {
  call.submit(stream, [&](Queue& queue) {
    operation.touchesPageable ? queue.copyPageable(operation.copy, false) : queue.copy(operation.copy);
  });
}

void perform(Call& call, Stream& stream, const FillOperation& operation) {
  call.submit(stream, [&](Queue& queue) { queue.fill(operation.fill); });
}

extern "C" {

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return copyLinear(to, from, bytes, kind, kBlocking);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return copyLinear(to, from, bytes, kind, in(stream));
}

cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  return copyRows({regionAt(to, toPitch), regionAt(from, fromPitch), {width, height, 1}}, kind, kBlocking);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
  return copyRows({regionAt(to, toPitch), regionAt(from, fromPitch), {width, height, 1}}, kind, in(stream));
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return copyVolume(copy, kBlocking); }

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return copyVolume(copy, in(stream));
}

cudaError_t cudaMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t bytes) {
  return copyPeer(to, toDevice, from, fromDevice, bytes, {cudaStreamLegacy, false});
}

cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice, size_t bytes,
                                cudaStream_t stream) {
  return copyPeer(to, toDevice, from, fromDevice, bytes, in(stream));
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) { return fillRows(to, bytes, value, bytes, 1, kBlocking); }

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return fillRows(to, bytes, value, bytes, 1, in(stream));
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return fillRows(to, pitch, value, width, height, kBlocking);
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream) {
  return fillRows(to, pitch, value, width, height, in(stream));
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return fillVolume(to, value, extent, kBlocking);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent, cudaStream_t stream) {
  return fillVolume(to, value, extent, in(stream));
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return use([&](Call& call) { output(pointer) = call->modules.variable(call, symbol).start; });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return use([&](Call& call) { output(bytes) = call->modules.variable(call, symbol).bytes; });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return copyToSymbol(symbol, from, bytes, offset, kind, kBlocking);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return copyToSymbol(symbol, from, bytes, offset, kind, in(stream));
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return copyFromSymbol(to, symbol, bytes, offset, kind, kBlocking);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return copyFromSymbol(to, symbol, bytes, offset, kind, in(stream));
}

}  // extern "C"

}  // namespace softwarp::runtime::api
