// What a texture object or a surface object is the address of. The runtime writes it and the device library reads it.
#pragma once

#include <driver_types.h>

#include <cstdint>

namespace softwarp::abi {

// Channels are numbered in 32 bits, which is what vector units gather by.
inline constexpr uint64_t kMaxTextureChannels = INT32_MAX;

// What a fetch makes of a channel.
enum class Reading : uint32_t { Integer, Float, Half, Normalized };

struct Texture {
  char* data;
  int32_t size[3];   // in texels, and at least 1; the last counts layers and cube faces too
  int32_t rowPitch;  // in texels
  int32_t channels;
  int32_t channelBytes;
  Reading reading;
  bool isSigned;

  bool filters;
  bool normalizesCoordinates;
  cudaTextureAddressMode addressMode[3];
  uint32_t border[4];

  // Each level of a mipmap has a Texture of its own. They follow this one, which is a copy of the level for plain
  // fetches.
  int32_t levels;
  bool filtersLevels;
  float levelBias;
  float minLevel;
  float maxLevel;
};

}  // namespace softwarp::abi
