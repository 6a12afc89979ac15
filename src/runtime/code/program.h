#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "abi/image.h"
#include "abi/protocol.h"

namespace softwarp::runtime {

// The device code that is linked together: one image, or the relocatable images of one executable or library.
class Program {
 public:
  // By name, the host's copies of __managed__ variables, which are the variables themselves.
  using ManagedVariables = std::unordered_map<std::string, void*>;

  explicit Program(const std::vector<const abi::ImageHeader*>& images = {}, ManagedVariables managed = {});

  // The images are about to be unmapped. Work that is still queued may yet have to compile from them.
  void keepImages();

  const ManagedVariables& managed() const { return managed_; }

  // The images' headers, which stand for them in the keys of the cache.
  const std::string& identity() const { return identity_; }
  std::vector<std::string> images() const;

  // Asks the cache or the kernel compiler on first use.
  const abi::ProgramInfo& info();

 private:
  std::string identity_;
  const ManagedVariables managed_;

  mutable std::mutex mutex_;
  std::vector<std::string_view> images_;
  std::vector<std::string> keptImages_;

  std::mutex infoMutex_;
  std::optional<abi::ProgramInfo> info_;
};

// Gives the memory of a variable its first value.
void initialize(void* memory, const abi::VariableInfo& variable);

std::string demangled(const std::string& name);

}  // namespace softwarp::runtime
