#pragma once

#include <optional>
#include <string>

#include "runtime/code/code_store.h"
#include "runtime/support/file.h"

namespace softwarp::runtime::cpu {

// A shared object from the kernel compiler, loaded. Its file in the cache is used if possible, so that perf and gdb
// find its symbols and lines.
class Library {
 public:
  explicit Library(const Compiled& compiled);
  ~Library();
  Library(const Library&) = delete;

  void* symbol(const char* name) const;
  AddressRange range() const { return range_; }

  // FILE:LINE of an instruction; empty if it is not this library's or has no line.
  std::string locate(const void* instruction) const;

 private:
  std::string bytes_;
  File memoryFile_;  // stays open, since the loader tells libraries apart by their paths
  void* handle_ = nullptr;
  AddressRange range_;
};

}  // namespace softwarp::runtime::cpu
