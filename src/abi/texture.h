// Texture objects and surface objects, which the runtime makes and the device library reads. Each is the address of a
// Texture, with its kind in the bits that addresses leave free. So a launch learns the kind from its own arguments.
#pragma once

#include <bit>
#include <cstdint>

namespace softwarp::abi {

// Channels are numbered in 32 bits, which is what vector units gather by.
inline constexpr uint64_t kMaxTextureChannels = INT32_MAX;

// What a fetch makes of a channel.
enum class Reading : uint16_t { Integer, Float, Half, Normalized };

// All that decides which code a fetch needs.
struct TextureKind {
  uint16_t addressModes : 6;  // a cudaTextureAddressMode in two bits for each axis
  bool normalizesCoordinates : 1;
  bool filters : 1;
  bool isSigned : 1;
  Reading reading : 2;
  uint16_t channelBytesLog : 2;
  uint16_t channelsLog : 2;
  bool isTexture : 1;

  int addressMode(int axis) const { return (addressModes >> (2 * axis)) & 3; }
  int channelBytes() const { return 1 << channelBytesLog; }
  int channels() const { return 1 << channelsLog; }
};

inline constexpr unsigned kTextureAddressBits = 48;

inline uint64_t textureObject(uint64_t address, TextureKind kind) {
  return address | (uint64_t{std::bit_cast<uint16_t>(kind)} << kTextureAddressBits);
}
inline uint64_t textureAddress(uint64_t object) { return object & ((uint64_t{1} << kTextureAddressBits) - 1); }
inline uint16_t textureKindBits(uint64_t object) { return object >> kTextureAddressBits; }
inline TextureKind textureKind(uint64_t object) { return std::bit_cast<TextureKind>(textureKindBits(object)); }

// False for every integer whose magnitude is below 2^61.
inline bool mayBeTextureObject(uint64_t value) {
  return textureKind(value).isTexture && textureKind(value).channels() <= 4;
}

struct Texture {
  char* data;
  int32_t size[3];   // in texels, and at least 1; the last counts layers and cube faces too
  int32_t rowPitch;  // in texels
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
