// Whole messages over a stream socket: a 64-bit length, then the bytes.
#pragma once

#include <sys/socket.h>

#include <cerrno>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace softwarp::abi {
namespace channel {

template <class Step>
bool transfer(size_t bytes, Step step) {
  for (size_t done = 0; done < bytes;) {
    const ssize_t count = step(done);
    if (count > 0) {
      done += count;
    } else if (count == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

inline bool sendAll(int socket, const void* data, size_t bytes) {
  return transfer(bytes, [&](size_t done) {
    return send(socket, static_cast<const char*>(data) + done, bytes - done, MSG_NOSIGNAL);
  });
}

inline bool receiveAll(int socket, void* data, size_t bytes) {
  return transfer(bytes, [&](size_t done) { return recv(socket, static_cast<char*>(data) + done, bytes - done, 0); });
}

}  // namespace channel

inline bool sendMessage(int socket, std::string_view message) {
  const uint64_t size = message.size();
  return channel::sendAll(socket, &size, sizeof size) && channel::sendAll(socket, message.data(), size);
}

// Empty once the other end has gone.
inline std::optional<std::string> receiveMessage(int socket) {
  uint64_t size = 0;
  if (!channel::receiveAll(socket, &size, sizeof size)) return std::nullopt;
  std::string message(size, '\0');
  if (!channel::receiveAll(socket, message.data(), size)) return std::nullopt;
  return message;
}

}  // namespace softwarp::abi
