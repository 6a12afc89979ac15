#include "runtime/checking/system_calls.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <optional>
#include <string_view>

#include "runtime/checking/guards.h"
#include "runtime/checking/host_accesses.h"
#include "runtime/checking/watched_pages.h"
#include "runtime/support/numbers.h"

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

using Replacements = std::map<std::string_view, void*>;

Replacements replacements() {
  const auto address = [](auto* function) { return reinterpret_cast<void*>(function); };
  return {{"fread", address(onStream<fread, Use::Write>)},
          {"fread_unlocked", address(onStream<fread_unlocked, Use::Write>)},
          {"__fread_chk", address(fortifiedRead)},
          {"fwrite", address(onStream<fwrite, Use::Read>)},
          {"fwrite_unlocked", address(onStream<fwrite_unlocked, Use::Read>)},
          {"read", address(onDescriptor<read, Use::Write>)},
          {"write", address(onDescriptor<write, Use::Read>)},
          {"pread", address(onDescriptor<pread, Use::Write, off_t>)},
          {"pread64", address(onDescriptor<pread, Use::Write, off_t>)},
          {"pwrite", address(onDescriptor<pwrite, Use::Read, off_t>)},
          {"pwrite64", address(onDescriptor<pwrite, Use::Read, off_t>)},
          {"recv", address(onDescriptor<recv, Use::Write, int>)},
          {"send", address(onDescriptor<send, Use::Read, int>)},
          {"readv", address(onPieces<readv, Use::Write>)},
          {"writev", address(onPieces<writev, Use::Read>)}};
}

// Rewrites the slots through which one library calls others. Ours are left alone, and lead to the real functions.
void redirect(const link_map& library, const Replacements& functions) {
  std::map<ElfW(Sxword), uintptr_t> tags;
  for (const ElfW(Dyn)* entry = library.l_ld; entry->d_tag != DT_NULL; ++entry) tags[entry->d_tag] = entry->d_un.d_ptr;
  const auto* symbols = reinterpret_cast<const ElfW(Sym)*>(tags[DT_SYMTAB]);
  const auto* names = reinterpret_cast<const char*>(tags[DT_STRTAB]);
  for (const ElfW(Rela) & relocation :
       std::span(reinterpret_cast<const ElfW(Rela)*>(tags[DT_JMPREL]), tags[DT_PLTRELSZ] / sizeof(ElfW(Rela)))) {
    const auto found = functions.find(names + symbols[ELF64_R_SYM(relocation.r_info)].st_name);
    // A program may have a function of its own by such a name.
    if (found == functions.end() || symbols[ELF64_R_SYM(relocation.r_info)].st_shndx != SHN_UNDEF) continue;
    auto* const slot = reinterpret_cast<void**>(library.l_addr + relocation.r_offset);
    if (protect(pageAt(static_cast<const void*>(slot)), PROT_READ | PROT_WRITE)) *slot = found->second;
  }
}

}  // namespace

void interceptSystemCalls() {
  const Replacements functions = replacements();
  dl_find_object ours = {};
  _dl_find_object(reinterpret_cast<void*>(&redirect), &ours);
  for (const link_map* library = _r_debug.r_map; library != nullptr; library = library->l_next) {
    if (library != ours.dlfo_link_map) redirect(*library, functions);
  }
}

}  // namespace softwarp::runtime::checking
