#include "runtime/checking/system_calls.h"

#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <optional>

#include "runtime/checking/guards.h"
#include "runtime/checking/host_accesses.h"
#include "runtime/checking/interception.h"

// What _FORTIFY_SOURCE turns fread into.
extern "C" size_t __fread_chk(void* buffer, size_t room, size_t size, size_t count, FILE* file);

namespace softwarp::runtime::checking {
namespace {

using checker::Use;

// `call` returns how many units it has moved from or to the buffers.
template <class Call>
auto checked(std::span<const iovec> buffers, Use use, size_t unitBytes, const void* caller, Call call) {
  const auto isKnown = [](const iovec& buffer) { return checker::objectNear(buffer.iov_base) != nullptr; };
  if (std::ranges::none_of(buffers, isKnown)) return call();
  std::optional<Unguarded> unguarded(std::in_place);
  const auto result = call();
  const int programsError = errno;
  size_t left = std::max<ssize_t>(result, 0) * unitBytes;
  for (const iovec& buffer : buffers) {
    const size_t bytes = std::min(left, buffer.iov_len);
    left -= bytes;
    checker::Object* const object = checker::objectNear(buffer.iov_base);
    if (object == nullptr || buffer.iov_len == 0) continue;
    const HostAccess access = {static_cast<const char*>(buffer.iov_base), use == Use::Write, caller, bytes};
    if (!object->isHostVisible() || object->freedAt != nullptr) {
      reportForbidden(access, *object);
    } else if (bytes != 0 && object->holds(access.address, bytes)) {
      checkForRace(access, *object);
    }
  }
  unguarded.reset();
  errno = programsError;
  return result;
}

// The address of the call, as a stack of calls has it.
#define CALLER (static_cast<const char*>(__builtin_return_address(0)) - 1)

template <auto Function, Use Way, class... Rest>
ssize_t onDescriptor(int file, void* buffer, size_t bytes, Rest... rest) {
  return checked({{{buffer, bytes}}}, Way, 1, CALLER, [&] { return Function(file, buffer, bytes, rest...); });
}

template <auto Function, Use Way>
ssize_t onPieces(int file, const iovec* pieces, int count) {
  return checked({pieces, static_cast<size_t>(std::max(count, 0))}, Way, 1, CALLER,
                 [&] { return Function(file, pieces, count); });
}

template <auto Function, Use Way>
size_t onStream(void* buffer, size_t size, size_t count, FILE* file) {
  return checked({{{buffer, size * count}}}, Way, size, CALLER, [&] { return Function(buffer, size, count, file); });
}

size_t fortifiedRead(void* buffer, size_t room, size_t size, size_t count, FILE* file) {
  return checked({{{buffer, size * count}}}, Use::Write, size, CALLER,
                 [&] { return __fread_chk(buffer, room, size, count, file); });
}

}  // namespace

void interceptSystemCalls() {
  intercept({{"fread", addressOf(onStream<fread, Use::Write>)},
             {"fread_unlocked", addressOf(onStream<fread_unlocked, Use::Write>)},
             {"__fread_chk", addressOf(fortifiedRead)},
             {"fwrite", addressOf(onStream<fwrite, Use::Read>)},
             {"fwrite_unlocked", addressOf(onStream<fwrite_unlocked, Use::Read>)},
             {"read", addressOf(onDescriptor<read, Use::Write>)},
             {"write", addressOf(onDescriptor<write, Use::Read>)},
             {"pread", addressOf(onDescriptor<pread, Use::Write, off_t>)},
             {"pread64", addressOf(onDescriptor<pread, Use::Write, off_t>)},
             {"pwrite", addressOf(onDescriptor<pwrite, Use::Read, off_t>)},
             {"pwrite64", addressOf(onDescriptor<pwrite, Use::Read, off_t>)},
             {"recv", addressOf(onDescriptor<recv, Use::Write, int>)},
             {"send", addressOf(onDescriptor<send, Use::Read, int>)},
             {"readv", addressOf(onPieces<readv, Use::Write>)},
             {"writev", addressOf(onPieces<writev, Use::Read>)}});
}

}  // namespace softwarp::runtime::checking
