// The device code that swcc embeds in a host object: this header, then unoptimized nvptx64 bitcode.
// Users keep objects and programs, so a released version of this format stays readable.
#pragma once

#include <array>
#include <cstdint>

namespace softwarp::abi {

inline constexpr std::array<char, 8> kImageMagic = {'S', 'O', 'F', 'T', 'W', 'A', 'R', 'P'};
inline constexpr uint32_t kImageVersion = 1;

// The section attribute that `__managed__` adds to a `__device__` variable.
inline constexpr const char* kManagedSection = "softwarp_managed";

// The host's copy of each is aligned and padded to this size, so that the checker can protect its pages.
inline constexpr uint64_t kManagedPageBytes = 4096;

enum ImageFlag : uint32_t {
  kImageRelocatable = 1U << 0,     // -rdc: forms one program with the other such images of its executable or library
  kImageDebug = 1U << 1,           // -G
  kImageFlushDenormals = 1U << 2,  // -ftz=true
  kImageFastMath = 1U << 3,        // --use_fast_math
};

struct ImageHeader {
  std::array<char, 8> magic = kImageMagic;
  uint32_t version = kImageVersion;
  uint32_t flags = 0;
  uint64_t bitcodeBytes = 0;
  std::array<uint64_t, 2> digest = {};  // XXH3-128 of the bitcode, so that a warm start need not read it
};

}  // namespace softwarp::abi
