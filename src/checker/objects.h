// The pieces of memory that a kernel may reach beyond its block, and what is known about each.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "checker/findings.h"
#include "checker/history.h"

namespace softwarp::checker {

enum class Space : uint8_t {
  Global,    // cudaMalloc and its kin
  Heap,      // malloc in a kernel
  Variable,  // __device__
  Constant,
  Internal,  // the runtime's, such as the texels of an array; written by the runtime, so never uninitialized
  Managed,
  Pinned,  // registered memory too
};

struct Object {
  char* start = nullptr;
  size_t bytes = 0;
  Space space = Space::Global;
  std::string name = {};  // of a variable
  const Place* allocatedAt = nullptr;
  std::atomic<const Place*> freedAt = nullptr;  // null while it lives
  History history;

  bool isHostVisible() const { return space >= Space::Managed; }
  bool holds(const void* address, size_t length) const {
    const auto offset = static_cast<size_t>(static_cast<const char*>(address) - start);
    return offset <= bytes && length <= bytes - offset;
  }
};

// The object, living or freed, that holds an address; else one that the address has only just missed, as a pointer to
// its end has; else null. Takes no exclusive lock. The result stays valid while any launch or copy is running.
Object* objectNear(const void* address);

// Changes whenever `objectNear` may give another answer for an address that it has found an object for.
extern std::atomic<uint64_t> objectGeneration;

// Such as "a 1024-byte allocation" or "the __device__ variable 'total'", and notes on where it was allocated and freed.
std::string describe(const Object& object);
std::vector<Note> notesOn(const Object& object);

}  // namespace softwarp::checker
