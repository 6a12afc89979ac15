#include "runtime/support/journal.h"

#include <sys/mman.h>

#include <cstdlib>

#include "runtime/support/file.h"

namespace softwarp::runtime {
namespace {

abi::Journal* openJournal() {
  const char* path = std::getenv(abi::kJournalVariable);
  if (path == nullptr) return nullptr;
  const File file(open(path, O_RDWR | O_CLOEXEC));
  if (lseek(file.descriptor(), 0, SEEK_END) != sizeof(abi::Journal)) return nullptr;
  void* memory = mmap(nullptr, sizeof(abi::Journal), PROT_READ | PROT_WRITE, MAP_SHARED, file.descriptor(), 0);
  if (memory == MAP_FAILED) return nullptr;
  auto* opened = static_cast<abi::Journal*>(memory);
  ++opened->processes;
  return opened;
}

// A program that ends before its first CUDA call has still been checked.
[[gnu::constructor]] void openOnLoad() { journal(); }

}  // namespace

abi::Journal* journal() {
  static abi::Journal* const kJournal = openJournal();
  return kJournal;
}

}  // namespace softwarp::runtime
