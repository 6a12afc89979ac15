// The arrays, texture objects and bound texture references of a device.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "runtime/api/handles.h"
#include "runtime/device.h"

namespace softwarp::runtime::api {

class Call;
struct LoadedKernel;

struct Format {
  int channels;
  int channelBytes;
  cudaChannelFormatKind kind;

  explicit Format(const cudaChannelFormatDesc& description);
  size_t texelBytes() const { return static_cast<size_t>(channels) * channelBytes; }
};

// Its rows and slices follow each other with no gaps.
struct Array {
  char* start;
  cudaChannelFormatDesc format;
  cudaExtent extent;  // as it was asked for, with 0 for a missing dimension
  unsigned flags;
  bool isLevel = false;

  cudaExtent texels() const {
    return {extent.width, std::max<size_t>(extent.height, 1), std::max<size_t>(extent.depth, 1)};
  }
  size_t rowBytes() const { return extent.width * Format(format).texelBytes(); }

  // A box in it, whose position and width are in bytes.
  Region part(const cudaPos& position, const cudaExtent& box) const;
};

// Surface objects are these too.
struct TextureObject {
  cudaResourceDesc resource;
  cudaTextureDesc sampling;
  std::optional<cudaResourceViewDesc> view = {};
};

struct Binding {
  textureReference settings;  // those that the object was made with
  cudaResourceDesc resource;
  cudaTextureObject_t object;
  const void* variable = nullptr;  // on the device
};

struct TextureTable {
  Handles<cudaArray_const_t, Array> arrays;
  Handles<cudaMipmappedArray_const_t, std::vector<cudaArray_t>> mipmaps;
  std::map<cudaTextureObject_t, TextureObject> objects;
  std::map<const textureReference*, Binding> bindings;
  std::shared_ptr<Queue> uploads;

  void clear() {
    arrays.clear();
    mipmaps.clear();
    objects.clear();
    bindings.clear();
  }
};

// It may be any device's.
const Array& arrayAt(Call& call, cudaArray_const_t handle);

cudaTextureObject_t createTexture(Call& call, const TextureObject& object);
void destroyTexture(Call& call, cudaTextureObject_t object);

// Writes to the device's memory at once, whatever the streams are doing.
void upload(Call& call, void* to, const void* from, size_t bytes);

// A program may change a reference's settings after binding it, and the next launch sees them.
void refreshBindings(Call& call);

// The kinds of the textures and surfaces that a launch is given.
std::vector<abi::TextureFact> textureFactsOf(Call& call, const LoadedKernel& loaded, void* const* arguments);

}  // namespace softwarp::runtime::api
