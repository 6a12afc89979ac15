// Turns the structs of protocol.h into bytes and back. Both ends come from one build, so there are no versions.
// A struct takes part if it is trivially copyable, or lists its members in `auto fields()`.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace softwarp::abi {
namespace wire {

template <class T>
concept HasFields = requires(T value) { value.fields(); };

template <class T>
void write(std::string& out, const T& value) {
  if constexpr (HasFields<T>) {
    std::apply([&](const auto&... field) { (write(out, field), ...); }, const_cast<T&>(value).fields());
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    static_assert(std::has_unique_object_representations_v<T>, "padding would make equal values differ as bytes");
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else {
    write(out, static_cast<uint64_t>(value.size()));
    if constexpr (std::is_same_v<T, std::string>) {
      out += value;
    } else {
      for (const auto& element : value) write(out, element);
    }
  }
}

template <class T>
bool read(std::string_view& in, T& value) {
  if constexpr (HasFields<T>) {
    return std::apply([&](auto&... field) { return (read(in, field) && ...); }, value.fields());
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    if (in.size() < sizeof value) return false;
    std::memcpy(&value, in.data(), sizeof value);
    in.remove_prefix(sizeof value);
    return true;
  } else {
    uint64_t size = 0;
    if (!read(in, size) || size > in.size()) return false;
    if constexpr (std::is_same_v<T, std::string>) {
      value = in.substr(0, size);
      in.remove_prefix(size);
    } else {
      value.resize(size);
      for (auto& element : value) {
        if (!read(in, element)) return false;
      }
    }
    return true;
  }
}

}  // namespace wire

template <class T>
std::string encode(const T& value) {
  std::string bytes;
  wire::write(bytes, value);
  return bytes;
}

template <class T>
std::optional<T> decode(std::string_view bytes) {
  T value{};
  if (!wire::read(bytes, value) || !bytes.empty()) return std::nullopt;
  return value;
}

}  // namespace softwarp::abi
