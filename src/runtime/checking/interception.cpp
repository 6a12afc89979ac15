#include "runtime/checking/interception.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>

#include "runtime/checking/watched_pages.h"

namespace softwarp::runtime::checking {
namespace {

// Rewrites the slots through which one library calls others.
void redirect(const link_map& library, const Replacements& functions) {
  std::map<Elf64_Sxword, uintptr_t> tags;
  for (const Elf64_Dyn* entry = library.l_ld; entry->d_tag != DT_NULL; ++entry) tags[entry->d_tag] = entry->d_un.d_ptr;
  const auto* symbols = reinterpret_cast<const Elf64_Sym*>(tags[DT_SYMTAB]);
  const auto* names = reinterpret_cast<const char*>(tags[DT_STRTAB]);
  const auto* relocations = reinterpret_cast<const Elf64_Rela*>(tags[DT_JMPREL]);
  for (const Elf64_Rela& relocation : std::span(relocations, tags[DT_PLTRELSZ] / sizeof(Elf64_Rela))) {
    const Elf64_Sym& symbol = symbols[ELF64_R_SYM(relocation.r_info)];
    const auto found = functions.find(names + symbol.st_name);
    // With a value, the symbol is this library's own function, or a stub that the runtime's calls go through too.
    if (found == functions.end() || symbol.st_value != 0) continue;
    auto* const slot = reinterpret_cast<void**>(library.l_addr + relocation.r_offset);
    if (protect(pageAt(static_cast<const void*>(slot)), PROT_READ | PROT_WRITE)) *slot = found->second;
  }
}

}  // namespace

void intercept(const Replacements& functions) {
  dl_find_object ours = {};
  _dl_find_object(addressOf(redirect), &ours);
  for (const link_map* library = _r_debug.r_map; library != nullptr; library = library->l_next) {
    if (library != ours.dlfo_link_map) redirect(*library, functions);
  }
}

}  // namespace softwarp::runtime::checking
