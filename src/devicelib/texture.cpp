// Texture fetches and surface addresses, with the arithmetic measured on an H100. All of it is inlined into the kernel,
// where the texture's kind is mostly a constant, and channels that nobody uses fall away.
#include "abi/texture.h"

#include <driver_types.h>

#include <algorithm>
#include <array>
#include <bit>

#include "devicelib/device.h"
#include "softwarp/half/format.h"

extern "C" float __nv_log2f(float);

namespace softwarp::devicelib {
namespace {

using abi::Reading;
using Point = std::array<float, 3>;
using Channels = std::array<uint32_t, 4>;

// Weights, and positions between texels, are multiples of 1/256.
constexpr int kWeightBits = 8;
constexpr int kOne = 1 << kWeightBits;
constexpr int kHalf = kOne / 2;

struct Texture : abi::TextureKind {
  const abi::Texture& image;

  Texture level(int index) const { return {*this, (&image)[1 + index]}; }
};

Texture textureAt(uint64_t object) {
  return {abi::textureKind(object), *reinterpret_cast<const abi::Texture*>(abi::textureAddress(object))};
}

float asFloat(uint32_t word) { return std::bit_cast<float>(word); }
uint32_t asWord(float value) { return std::bit_cast<uint32_t>(value); }
bool isWithin(int index, int size) { return static_cast<unsigned>(index) < static_cast<unsigned>(size); }
int clampIndex(int index, int size) { return std::max(0, std::min(index, size - 1)); }
int indexOf(const Texture& texture, int x, int y, int z) {
  return (((z * texture.image.size[1]) + y) * texture.image.rowPitch) + x;
}

// A NaN becomes `least`.
float clampFloat(float value, float least, float most) { return __builtin_fminf(__builtin_fmaxf(value, least), most); }

// The usual format: as many 32-bit channels as the fetch returns.
struct WholeWords {
  const Texture& texture;
  int count;

  Channels load(int texel) const {
    Channels words = {};
#pragma clang loop unroll(full)
    for (int channel = 0; channel < 4; ++channel) {
      if (channel < count)
        words[channel] = reinterpret_cast<const uint32_t*>(texture.image.data)[(texel * count) + channel];
    }
    return words;
  }

  static uint32_t result(uint32_t word) { return word; }
  static float term(uint32_t word) { return asFloat(word); }
  static float total(double sum) { return static_cast<float>(sum / kOne); }
};

// Narrow channels are cut out of aligned words, since no vector unit gathers bytes.
struct AnyFormat {
  const Texture& texture;
  int count;

  Channels load(int texel) const {
    const int bits = 8 * texture.channelBytes();
    const int perWordLog = 2 - texture.channelBytesLog;
    Channels words = {};
    uint32_t word = 0;
#pragma clang loop unroll(full)
    for (int channel = 0; channel < 4; ++channel) {
      if (channel >= count || channel >= texture.channels()) continue;
      const int index = (texel * texture.channels()) + channel;
      if (channel * bits % 32 == 0) word = reinterpret_cast<const uint32_t*>(texture.image.data)[index >> perWordLog];
      const uint32_t top = word << (32 - bits - (static_cast<uint32_t>(index) * bits % 32));
      words[channel] = texture.isSigned ? static_cast<int32_t>(top) >> (32 - bits) : top >> (32 - bits);
    }
    return words;
  }

  float largest() const { return static_cast<float>((1 << ((8 * texture.channelBytes()) - texture.isSigned)) - 1); }
  float largestWide() const { return texture.isSigned ? INT16_MAX : UINT16_MAX; }
  float integer(uint32_t word) const {
    return __builtin_fmaxf(static_cast<float>(static_cast<int32_t>(word)), -largest());
  }

  uint32_t result(uint32_t word) const {
    if (texture.reading == Reading::Normalized) return asWord(integer(word) / largest());
    return texture.reading == Reading::Half ? asWord(__softwarp::toFloat<__softwarp::Binary16>(word)) : word;
  }

  // Integers are filtered as 16-bit ones.
  float term(uint32_t word) const {
    return texture.reading == Reading::Normalized ? integer(word) * (largestWide() / largest()) : asFloat(result(word));
  }

  float total(double sum) const {
    if (texture.reading != Reading::Normalized) return WholeWords::total(sum);
    return static_cast<float>(__builtin_floor((sum + kHalf) / kOne)) / largestWide();
  }
};

template <class Fetch>
Channels withFormat(const Texture& texture, int count, Fetch fetch) {
  const bool isWhole = texture.channelBytes() == 4 && texture.channels() == count;
  return isWhole ? fetch(WholeWords{texture, count}) : fetch(AnyFormat{texture, count});
}

// Where a coordinate lies along an axis, in 1/512 texels, between one texel before the start and one after the end.
int positionOf(const Texture& texture, int axis, float coordinate) {
  constexpr int kFractionBits = kWeightBits + 1;
  constexpr int kNormalizedBits = 21;
  const int size = texture.image.size[axis];
  if (coordinate != coordinate) coordinate = 0;
  if (!texture.normalizesCoordinates) {
    return static_cast<int>(
        __builtin_floorf(clampFloat(coordinate, -1, static_cast<float>(size + 1)) * (1 << kFractionBits)));
  }
  const int mode = texture.addressMode(axis);
  const bool repeats = mode == cudaAddressModeWrap || mode == cudaAddressModeMirror;
  if (repeats) coordinate -= 2 * __builtin_truncf(coordinate / 2);
  int fixed = static_cast<int>(__builtin_floorf(clampFloat(coordinate, -2, 2) * (1 << kNormalizedBits)));
  if (repeats) fixed &= ((mode == cudaAddressModeWrap ? 1 : 2) << kNormalizedBits) - 1;
  // fixed * size >> kDropped, without leaving 32 bits.
  constexpr int kDropped = kNormalizedBits - kFractionBits;
  return ((fixed >> kDropped) * size) + ((fixed & ((1 << kDropped) - 1)) * size >> kDropped);
}

struct Tap {
  int index;
  bool isBorder;
};

Tap tapAt(const Texture& texture, int axis, int index) {
  const int size = texture.image.size[axis];
  const int mode = texture.addressMode(axis);
  if (mode == cudaAddressModeWrap) index += index < 0 ? size : index >= size ? -size : 0;
  if (mode == cudaAddressModeMirror) index = std::min(index, (2 * size) - 1 - index);
  return {clampIndex(index, size), mode == cudaAddressModeBorder && !isWithin(index, size)};
}

// The two texels around a coordinate.
struct Span {
  std::array<Tap, 2> taps;
  int weight;  // of the second
};

Span spanAt(const Texture& texture, int axis, float coordinate) {
  const int position = ((positionOf(texture, axis, coordinate) + 1) >> 1) - kHalf;
  const Tap first = tapAt(texture, axis, position >> kWeightBits);
  const Tap second = tapAt(texture, axis, (position >> kWeightBits) + 1);
  const bool isClamped = texture.addressMode(axis) == cudaAddressModeClamp && first.index == second.index;
  return {{first, second}, isClamped ? 0 : position & (kOne - 1)};
}

// The texel at some taps, as `convert` makes of each channel.
template <class Format, class Convert>
Channels texelAt(const Format& format, const std::array<Tap, 3>& taps, Convert convert) {
  const Texture& texture = format.texture;
  Channels words = format.load(indexOf(texture, taps[0].index, taps[1].index, taps[2].index));
  const bool isBorder = taps[0].isBorder || taps[1].isBorder || taps[2].isBorder;
#pragma clang loop unroll(full)
  for (int channel = 0; channel < 4; ++channel) {
    const uint32_t border = texture.image.border[channel];
    words[channel] = convert(isBorder ? border : words[channel]);
  }
  return words;
}

template <class Format>
Channels resultAt(const Format& format, const std::array<Tap, 3>& taps) {
  return texelAt(format, taps, [&](uint32_t word) { return format.result(word); });
}

// The hardware divides the whole weight along z, then x, then y, and rounds each time.
int weightOf(const std::array<Span, 3>& spans, int x, int y, int z) {
  const auto share = [](int whole, int weight, int side, int rounding) {
    const int second = ((whole * weight) + rounding) >> kWeightBits;
    return side == 1 ? second : whole - second;
  };
  const int column = share(share(kOne, spans[2].weight, z, kHalf), spans[0].weight, x, kHalf);
  return share(column, spans[1].weight, y, kHalf - 1 + x);
}

template <int Dimensions, class Format>
Channels blend(const Format& format, const std::array<Span, 3>& spans) {
  std::array<double, 4> sums = {};
#pragma clang loop unroll(full)
  for (int corner = 0; corner < 1 << Dimensions; ++corner) {
    // Many programs filter, but fetch at the centres of texels.
    if (corner == 1 && (spans[0].weight | spans[1].weight | spans[2].weight) == 0) break;
    const int x = corner & 1;
    const int y = (corner >> 1) & 1;
    const int z = corner >> 2;
    const int weight = weightOf(spans, x, y, z);
    // A texel of no weight counts for nothing, even an infinite one.
    const Channels terms = texelAt(format, {spans[0].taps[x], spans[1].taps[y], spans[2].taps[z]},
                                   [&](uint32_t word) { return asWord(format.term(weight == 0 ? 0 : word)); });
#pragma clang loop unroll(full)
    for (int channel = 0; channel < 4; ++channel)
      sums[channel] += static_cast<double>(asFloat(terms[channel])) * weight;
  }
  return {asWord(format.total(sums[0])), asWord(format.total(sums[1])), asWord(format.total(sums[2])),
          asWord(format.total(sums[3]))};
}

template <int Dimensions>
Channels sample(const Texture& texture, const Point& point, int layer, int count) {
  const Tap plane = {static_cast<int>(std::min<unsigned>(layer, texture.image.size[2] - 1)), false};
  if (texture.filters) {
    // To the hardware a line is a plane read at y = 0, half of which may be border.
    if (Dimensions == 1 && texture.addressMode(1) == cudaAddressModeBorder)
      return sample<2>(texture, point, layer, count);
    std::array<Span, 3> spans = {Span{}, Span{}, Span{{plane, plane}, 0}};
#pragma clang loop unroll(full)
    for (int axis = 0; axis < Dimensions; ++axis) spans[axis] = spanAt(texture, axis, point[axis]);
    return withFormat(texture, count, [&](const auto& format) { return blend<Dimensions>(format, spans); });
  }
  std::array<Tap, 3> taps = {Tap{}, Tap{}, plane};
#pragma clang loop unroll(full)
  for (int axis = 0; axis < Dimensions; ++axis) {
    taps[axis] = tapAt(texture, axis, positionOf(texture, axis, point[axis]) >> (kWeightBits + 1));
  }
  return withFormat(texture, count, [&](const auto& format) { return resultAt(format, taps); });
}

template <int Dimensions>
Channels sampleLevels(const Texture& texture, const Point& point, int layer, float level, int count) {
  const auto position = static_cast<int>(
      clampFloat(level + texture.image.levelBias, texture.image.minLevel, texture.image.maxLevel) * kOne);
  const int first = (position + (texture.image.filtersLevels ? 0 : kHalf)) >> kWeightBits;
  const int weight = texture.image.filtersLevels ? position & (kOne - 1) : 0;
  Channels result = {};
  // Lanes take turns by level, so that each turn's description is the same for all.
  for (int index = 0; index < texture.image.levels; ++index) {
    if (index != first && (index != first + 1 || weight == 0)) continue;
    const Channels found = sample<Dimensions>(texture.level(index), point, layer, count);
#pragma clang loop unroll(full)
    for (int channel = 0; channel < 4; ++channel) {
      const double sum = (static_cast<double>(asFloat(result[channel])) * (kOne - weight)) +
                         (static_cast<double>(asFloat(found[channel])) * weight);
      result[channel] = index == first ? found[channel] : asWord(WholeWords::total(sum));
    }
  }
  return result;
}

Point moved(const Point& point, const Point& step, float times = 1) {
  return {point[0] + (times * step[0]), point[1] + (times * step[1]), point[2] + (times * step[2])};
}

float largestOf(const Point& vector) {
  return __builtin_fmaxf(__builtin_fabsf(vector[0]),
                         __builtin_fmaxf(__builtin_fabsf(vector[1]), __builtin_fabsf(vector[2])));
}

// The hardware's estimate, from the components in order of size.
float texelsIn(const Texture& texture, const Point& step) {
  const auto along = [&](int axis) {
    return __builtin_fabsf(step[axis] * static_cast<float>(texture.image.size[axis]));
  };
  const float low = __builtin_fminf(along(0), along(1));
  const float high = __builtin_fmaxf(along(0), along(1));
  return __builtin_fmaxf(high, along(2)) + (clampFloat(along(2), low, high) * (11.0F / 32)) +
         (__builtin_fminf(low, along(2)) / 4);
}

// The level at which a pixel with these sides is one texel wide. Its diagonals count too, divided by about root two.
float levelOf(const Texture& texture, const Point& dx, const Point& dy) {
  const auto longer = [first = texture.level(0)](const Point& a, const Point& b) {
    return __builtin_fmaxf(texelsIn(first, a), texelsIn(first, b));
  };
  const float width = __builtin_fmaxf(longer(dx, dy), longer(moved(dx, dy), moved(dx, dy, -1)) * (11.0F / 16));
  return __builtin_ceilf(__nv_log2f(width) * kOne) / kOne;
}

// Where a direction meets a cube. The faces are +x, -x, +y, -y, +z and -z, oriented as the programming guide gives
// them.
class Face {
 public:
  explicit Face(const Point& direction) {
    const auto [x, y, z] = direction;
    const float major = largestOf(direction);
    axis_ = __builtin_fabsf(z) == major ? 2 : __builtin_fabsf(y) == major ? 1 : 0;
    isNegative_ = (axis_ == 0 ? x : axis_ == 1 ? y : z) < 0;
    at_ = turned(direction);
  }

  Point point() const { return {((at_[0] / at_[2]) + 1) / 2, ((at_[1] / at_[2]) + 1) / 2, 0}; }

  int plane(const Texture& texture, int layer) const {
    return (6 * static_cast<int>(std::min<unsigned>(layer, (texture.image.size[2] / 6) - 1))) + (2 * axis_) +
           isNegative_;
  }

  // From the point to that of another direction. A neighbouring face is unfolded into the plane of this one.
  Point stepTo(const Point& direction) const {
    const Point other = turned(direction);
    const float major = largestOf(other);
    const float beyondEdge = 1 - (other[2] / major);
    const int crossed = __builtin_fabsf(other[1]) == major ? 1 : 0;
    const auto along = [&](int axis) {
      const float unfolded =
          (other[axis] / major) + (axis == crossed ? __builtin_copysignf(beyondEdge, other[axis]) : 0);
      return (unfolded - (at_[axis] / at_[2])) / 2;
    };
    return {along(0), along(1), 0};
  }

 private:
  // Across the face, down it, and out of it.
  Point turned(const Point& vector) const {
    const auto [x, y, z] = vector;
    const float sign = isNegative_ ? -1 : 1;
    return {axis_ == 0   ? -sign * z
            : axis_ == 1 ? x
                         : sign * x,
            axis_ == 1 ? sign * z : -y,
            sign * (axis_ == 0   ? x
                    : axis_ == 1 ? y
                                 : z)};
  }

  int axis_;
  bool isNegative_;
  Point at_;
};

}  // namespace

// `count` is the number of channels that the caller wants.
#define SOFTWARP_EXPORT_FETCHES(dimensions)                                                                           \
  void __softwarp_texture_##dimensions##d(Channels* out, int count, uint64_t object, float x, float y, float z,       \
                                          int layer) {                                                                \
    *out = sample<dimensions>(textureAt(object), {x, y, z}, layer, count);                                            \
  }                                                                                                                   \
  void __softwarp_texture_level_##dimensions##d(Channels* out, int count, uint64_t object, float x, float y, float z, \
                                                int layer, float level) {                                             \
    *out = sampleLevels<dimensions>(textureAt(object), {x, y, z}, layer, level, count);                               \
  }

extern "C" {

SOFTWARP_EXPORT_FETCHES(1)
SOFTWARP_EXPORT_FETCHES(2)
SOFTWARP_EXPORT_FETCHES(3)

void __softwarp_texture_fetch(Channels* out, int count, uint64_t object, int index) {
  const Texture texture = textureAt(object);
  *out = withFormat(texture, count, [&](const auto& format) {
    const Channels words = isWithin(index, texture.image.size[0]) ? format.load(index) : Channels{};
    return Channels{format.result(words[0]), format.result(words[1]), format.result(words[2]), format.result(words[3])};
  });
}

void __softwarp_texture_gather(Channels* out, int /*count*/, uint64_t object, float x, float y, int channel) {
  const Texture texture = textureAt(object);
  const Span across = spanAt(texture, 0, x);
  const Span down = spanAt(texture, 1, y);
  const auto at = [&](int column, int row) {
    const Channels all = resultAt(AnyFormat{texture, 4}, {across.taps[column], down.taps[row], Tap{}});
    return channel == 0 ? all[0] : channel == 1 ? all[1] : channel == 2 ? all[2] : all[3];
  };
  *out = {at(0, 1), at(1, 1), at(1, 0), at(0, 0)};
}

void __softwarp_texture_cubemap(Channels* out, int count, uint64_t object, float x, float y, float z, int layer) {
  const Face face({x, y, z});
  *out = sample<2>(textureAt(object), face.point(), face.plane(textureAt(object), layer), count);
}

void __softwarp_texture_level_cubemap(Channels* out, int count, uint64_t object, float x, float y, float z, int layer,
                                      float level) {
  const Face face({x, y, z});
  *out = sampleLevels<2>(textureAt(object), face.point(), face.plane(textureAt(object), layer), level, count);
}

float __softwarp_texture_slope(uint64_t object, const Point* dx, const Point* dy) {
  return levelOf(textureAt(object), *dx, *dy);
}

float __softwarp_texture_cubemap_slope(uint64_t object, const Point* at, const Point* dx, const Point* dy) {
  const Face face(*at);
  return levelOf(textureAt(object), face.stepTo(moved(*at, *dx)), face.stepTo(moved(*at, *dy)));
}

// The address of `bytes` bytes at column `x`, which is in bytes. False if the access is to be dropped.
bool __softwarp_surface_address(char** address, int bytes, uint64_t object, int x, int y, int z,
                                cudaSurfaceBoundaryMode mode) {
  const Texture surface = textureAt(object);
  const int texelBytes = surface.channels() * surface.channelBytes();
  const int columns = surface.image.size[0] * texelBytes / bytes;
  int column = x >> std::countr_zero<unsigned>(bytes);
  if (mode == cudaBoundaryModeClamp) {
    column = clampIndex(column, columns);
    y = clampIndex(y, surface.image.size[1]);
    z = clampIndex(z, surface.image.size[2]);
  }
  const bool isInside =
      isWithin(column, columns) && isWithin(y, surface.image.size[1]) && isWithin(z, surface.image.size[2]);
  if (mode == cudaBoundaryModeTrap && !isInside) failAccess();
  const int64_t row = (static_cast<int64_t>(z) * surface.image.size[1]) + y;
  *address = surface.image.data + (row * surface.image.rowPitch * texelBytes) + (static_cast<int64_t>(column) * bytes);
  return isInside;
}

}  // extern "C"

}  // namespace softwarp::devicelib
