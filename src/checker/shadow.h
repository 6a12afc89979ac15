// An object's taints and cells. Each kind lies in memory of its own, which costs nothing until it is written: a buffer
// that kernels only read takes 6 bytes for each of its own, one that they only write 3, and the taint 1 more.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "checker/grids.h"
#include "checker/history.h"

namespace softwarp::checker {

struct Shadow {
  static constexpr size_t kBytesPerLock = 64;

  struct Transfer {
    std::shared_ptr<Operation> operation;
    Use use;
    size_t offset;
    size_t bytes;
  };

  // The last blocks that have made plain accesses to a page.
  struct Page {
    std::atomic<Serial> reader;
    std::atomic<Serial> writer;
  };

  explicit Shadow(const Object& object);
  ~Shadow();
  Shadow(const Shadow&) = delete;

  // Those that an operation is not ordered with.
  std::vector<Transfer> rivalsOf(const Operation& operation);
  void add(Transfer transfer);

  std::span<char> memory;
  Access* writes = nullptr;
  Others* others = nullptr;
  std::atomic_flag* locks = nullptr;
  Page* pages = nullptr;     // only if the host can see the object
  uint8_t* taint = nullptr;  // only if nothing but kernels and copies writes it; each is kept XORed with `fresh`
  uint8_t fresh = 0;

  std::atomic<Serial> lastGrid = 0;  // the end of the latest that has used it
  std::atomic<bool> hasWrites = false;

  std::mutex mutex;
  std::vector<Transfer> transfers;
};

size_t pageOf(const Object& object, size_t offset);

// A race between a kernel's access and a copy or the host.
void reportRace(const Access& access, const GridRecord& grid, const Operation& other, Use use, Object& object,
                size_t offset);

}  // namespace softwarp::checker
