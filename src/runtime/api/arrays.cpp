// Arrays and mipmapped arrays, and the copies that only they have.

#include <algorithm>
#include <bit>

#include "runtime/api/copies.h"
#include "runtime/api/memory.h"

namespace softwarp::runtime::api {
namespace {

constexpr size_t kCubeFaces = 6;

void checkShape(const cudaDeviceProp& device, const cudaExtent& extent, unsigned flags) {
  require((flags & ~(cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap | cudaArrayTextureGather)) == 0);
  const auto requireWithin = [&](size_t width, size_t height, size_t depth) {
    require(extent.width != 0 && extent.width <= width && extent.height <= height && extent.depth <= depth);
  };
  const bool isLayered = (flags & cudaArrayLayered) != 0;
  if ((flags & cudaArrayCubemap) != 0) {
    require(extent.width == extent.height && extent.depth != 0 && extent.depth % kCubeFaces == 0);
    requireWithin(device.maxTextureCubemap, device.maxTextureCubemap,
                  kCubeFaces * (isLayered ? device.maxTextureCubemapLayered[1] : 1));
  } else if (isLayered) {
    require(extent.depth != 0);
    requireWithin(device.maxTexture2DLayered[0], device.maxTexture2DLayered[1], device.maxTexture2DLayered[2]);
  } else if (extent.depth != 0) {
    require(extent.height != 0);
    requireWithin(device.maxTexture3D[0], device.maxTexture3D[1], device.maxTexture3D[2]);
  } else {
    requireWithin(device.maxTexture2D[0], device.maxTexture2D[1], 0);
  }
}

cudaArray_t createArray(Call& call, Array array) {
  call.forbidInCapture();
  const size_t texelBytes = Format(array.format).texelBytes();
  checkShape(call->device.properties(), array.extent, array.flags);
  // The sampler reads whole words.
  const size_t bytes = alignUp(bytesIn(array.texels()) * texelBytes, sizeof(uint32_t));
  array.start = allocate(call, {nullptr, bytes, cudaMemoryTypeDevice, Allocation::Owner::Texture});
  return const_cast<cudaArray_t>(call->textures.arrays.add(array));
}

void destroyArray(Call& call, cudaArray_t handle) {
  const Allocation& memory = *call->allocations.find(arrayAt(call, handle).start);
  memory.context->textures.arrays.remove(handle);
  release(call, memory);
}

TextureTable& tableOf(Call& call, cudaMipmappedArray_const_t handle) {
  return call.holder([&](const Context& context) { return context.textures.mipmaps.contains(handle); }).textures;
}

// A place in an array, or in other memory.
struct Place {
  cudaArray_const_t array;
  cudaPos position;
  Region memory = {};
};

Place inArray(cudaArray_const_t array, size_t column, size_t row) { return {array, {column, row, 0}}; }
Place inMemory(const void* start, size_t pitch) { return {nullptr, {}, regionAt(start, pitch)}; }

Region regionOf(Call& call, const Place& place, const cudaExtent& box) {
  if (place.array != nullptr) return arrayAt(call, place.array).part(place.position, box);
  require(box.width <= place.memory.rowPitch, cudaErrorInvalidPitchValue);
  return place.memory;
}

cudaError_t copyRectangle(const Place& to, const Place& from, size_t width, size_t height, cudaMemcpyKind kind,
                          Order order) {
  return use(Action::Copy, [&](Call& call) {
    checkArrayDirection(to.array, from.array, kind);
    const cudaExtent box = {width, height, 1};
    submitCopy(call, {regionOf(call, to, box), regionOf(call, from, box), box}, kind, order);
  });
}

// The bytes may run on into later rows. If there are too many, CUDA still copies those that fit.
cudaError_t copyRun(const Place& to, const Place& from, size_t bytes, cudaMemcpyKind kind, Order order) {
  return use(Action::Copy, [&](Call& call) {
    checkArrayDirection(to.array, from.array, kind);
    Copy copy = {regionOf(call, to, {0, 1, 1}), regionOf(call, from, {0, 1, 1}), {bytes, 1, 1}};
    const char* const start = to.array != nullptr ? copy.to.start : copy.from.start;
    copy.extent.width = std::min(bytes, output(call.allocationAt(start)).bytesFrom(start));
    submitCopy(call, copy, kind, order);
    require(copy.extent.width == bytes, cudaErrorInvalidValue, "it goes past the end of the array");
  });
}

}  // namespace

const Array& arrayAt(Call& call, cudaArray_const_t handle) {
  const auto has = [&](const Context& context) { return context.textures.arrays.contains(handle); };
  return call.holder(has).textures.arrays.at(handle);
}

Format::Format(const cudaChannelFormatDesc& description)
    : channels(description.w != 0   ? 4
               : description.y != 0 ? 2
                                    : 1),
      channelBytes(description.x / 8),
      kind(description.f) {
  const int bits = description.x;
  require((bits == 32 || bits == 16 || (bits == 8 && kind != cudaChannelFormatKindFloat)) &&
              description.y == (channels > 1 ? bits : 0) && description.z == description.w &&
              description.w == (channels > 2 ? bits : 0) && static_cast<unsigned>(kind) <= cudaChannelFormatKindFloat,
          cudaErrorInvalidChannelDescriptor);
}

Region Array::part(const cudaPos& position, const cudaExtent& box) const {
  const auto fits = [](size_t first, size_t count, size_t size) { return first <= size && count <= size - first; };
  const size_t rowPitch = rowBytes();
  const size_t slicePitch = rowPitch * texels().height;
  require(fits(position.x, box.width, rowPitch) && fits(position.y, box.height, texels().height) &&
              fits(position.z, box.depth, texels().depth),
          cudaErrorInvalidValue, "it goes past the edge of the array");
  return {start + (position.z * slicePitch) + (position.y * rowPitch) + position.x, rowPitch, slicePitch};
}

extern "C" {

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width, size_t height,
                            unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format, cudaExtent extent,
                              unsigned flags) {
  return use([&](Call& call) {
    require(array != nullptr && format != nullptr);
    *array = createArray(call, {nullptr, *format, extent, flags});
  });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return use([&](Call& call) {
    if (array == nullptr) return;
    require(!arrayAt(call, array).isLevel);
    destroyArray(call, array);
    call->collect();
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags, cudaArray_t array) {
  return use([&](Call& call) {
    const Array& found = arrayAt(call, array);
    if (format != nullptr) *format = found.format;
    if (extent != nullptr) *extent = found.extent;
    if (flags != nullptr) *flags = found.flags;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return use([&](Call& call) { output(format) = arrayAt(call, array).format; });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* mipmap, const cudaChannelFormatDesc* format,
                                     cudaExtent extent, unsigned levels, unsigned flags) {
  return use([&](Call& call) {
    require(mipmap != nullptr && format != nullptr);
    const bool hasLayers = (flags & (cudaArrayLayered | cudaArrayCubemap)) != 0;
    const unsigned most = std::bit_width(extent.width | extent.height | (hasLayers ? 0 : extent.depth));
    const auto halve = [](size_t size) { return size > 1 ? size / 2 : size; };
    std::vector<cudaArray_t> arrays;
    do {
      arrays.push_back(createArray(call, {nullptr, *format, extent, flags, true}));
      extent = {halve(extent.width), halve(extent.height), hasLayers ? extent.depth : halve(extent.depth)};
    } while (arrays.size() < std::min(levels, most));
    *mipmap = const_cast<cudaMipmappedArray_t>(call->textures.mipmaps.add(arrays));
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t* array, cudaMipmappedArray_const_t mipmap, unsigned level) {
  return use([&](Call& call) {
    const std::vector<cudaArray_t>& levels = tableOf(call, mipmap).mipmaps.at(mipmap);
    require(level < levels.size());
    output(array) = levels[level];
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
  return use([&](Call& call) {
    if (mipmap == nullptr) return;
    const std::vector<cudaArray_t> levels = std::move(tableOf(call, mipmap).mipmaps.at(mipmap));
    tableOf(call, mipmap).mipmaps.remove(mipmap);
    for (const cudaArray_t level : levels) destroyArray(call, level);
    call->collect();
  });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t column, size_t row, const void* from, size_t pitch, size_t width,
                                size_t height, cudaMemcpyKind kind) {
  return copyRectangle(inArray(to, column, row), inMemory(from, pitch), width, height, kind, kBlocking);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t column, size_t row, const void* from, size_t pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return copyRectangle(inArray(to, column, row), inMemory(from, pitch), width, height, kind, in(stream));
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t column, size_t row,
                                  size_t width, size_t height, cudaMemcpyKind kind) {
  return copyRectangle(inMemory(to, pitch), inArray(from, column, row), width, height, kind, kBlocking);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t column, size_t row,
                                       size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return copyRectangle(inMemory(to, pitch), inArray(from, column, row), width, height, kind, in(stream));
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toColumn, size_t toRow, cudaArray_const_t from,
                                     size_t fromColumn, size_t fromRow, size_t width, size_t height,
                                     cudaMemcpyKind kind) {
  return copyRectangle(inArray(to, toColumn, toRow), inArray(from, fromColumn, fromRow), width, height, kind,
                       kBlocking);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t column, size_t row, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  return copyRun(inArray(to, column, row), inMemory(from, bytes), bytes, kind, kBlocking);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t column, size_t row, const void* from, size_t bytes,
                                   cudaMemcpyKind kind, cudaStream_t stream) {
  return copyRun(inArray(to, column, row), inMemory(from, bytes), bytes, kind, in(stream));
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t column, size_t row, size_t bytes,
                                cudaMemcpyKind kind) {
  return copyRun(inMemory(to, bytes), inArray(from, column, row), bytes, kind, kBlocking);
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t column, size_t row, size_t bytes,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return copyRun(inMemory(to, bytes), inArray(from, column, row), bytes, kind, in(stream));
}

}  // extern "C"

}  // namespace softwarp::runtime::api
