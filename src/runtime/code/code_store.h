// The kernel compiler's answers, from the disk cache where it has them.
#pragma once

#include <optional>
#include <string>

#include "abi/protocol.h"
#include "runtime/code/compiler_process.h"
#include "runtime/code/disk_cache.h"
#include "runtime/code/program.h"
#include "runtime/support/threads.h"

namespace softwarp::runtime {

struct Compiled {
  abi::Response response;
  std::string path;  // of a file that starts with response.library; empty if there is none to be trusted
  bool wasCached = false;
  Nanoseconds time = 0;
};

// For the CPU and the engine that the settings name.
abi::Request requestFor(abi::Task task);

class CodeStore {
 public:
  CodeStore();

  // A request's images are left empty: they come from `program`, and are read only on a miss.
  std::optional<Compiled> lookUp(const Program& program, const abi::Request& request) const;

  // Throws an Error with the compiler's complaint, and leaves it to the caller to report that.
  Compiled obtain(const Program& program, abi::Request request);

  // FILE:LINE of an offset in a library, or nothing.
  std::string locate(const std::string& library, uint64_t offset);

  // For compiling that nobody waits for yet. A task that fails is dropped.
  void inBackground(std::function<void()> task);

  const DiskCache& cache() const { return cache_; }

 private:
  explicit CodeStore(const std::string& toolkit);

  Digest keyOf(const Program& program, const abi::Request& request) const;

  DiskCache cache_;
  CompilerProcess compiler_;
  std::string toolIdentity_;
  SerialTasks background_{"softwarp-jit"};
};

CodeStore& codeStore();

}  // namespace softwarp::runtime
