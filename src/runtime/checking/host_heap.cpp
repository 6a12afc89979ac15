#include "runtime/checking/host_heap.h"

#include <malloc.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>

#include "checker/objects.h"
#include "runtime/checking/interception.h"
#include "runtime/checking/misuses.h"

namespace softwarp::runtime::checking {
namespace {

// A later block may push out an earlier one, which keeps the table free of locks and allocations.
struct Block {
  std::atomic<const void*> start;
  std::atomic<size_t> bytes;
};

constexpr size_t kBlocks = 65521;  // a prime, as addresses are multiples of powers of two
constinit std::array<Block, kBlocks> blocks = {};

Block& entryFor(const void* start) { return blocks[reinterpret_cast<uintptr_t>(start) % kBlocks]; }

void* remembered(void* start, size_t bytes) {
  Block& block = entryFor(start);
  block.start.store(start, std::memory_order_relaxed);
  block.bytes.store(bytes, std::memory_order_relaxed);
  return start;
}

void forget(const void* start) { entryFor(start).start.compare_exchange_strong(start, nullptr); }

void* allocate(size_t bytes) { return remembered(std::malloc(bytes), bytes); }
void* allocateZeros(size_t count, size_t size) { return remembered(std::calloc(count, size), count * size); }

void* reallocate(void* start, size_t bytes) {
  forget(start);
  return remembered(std::realloc(start, bytes), bytes);
}

void release(void* start) {
  if (checker::isDeviceAddress(start) || checker::isHostVisibleAddress(start)) {
    return reportBadFree(start, "free or delete on the host", checker::hostPlace());
  }
  forget(start);
  std::free(start);
}

}  // namespace

void interceptHostHeap() {
  // Setting up what `release` asks may itself free memory.
  checker::deviceAddresses();
  intercept({{"malloc", addressOf(allocate)},
             {"calloc", addressOf(allocateZeros)},
             {"realloc", addressOf(reallocate)},
             {"free", addressOf(release)}});
}

// The allocator must agree, since threads may garble an entry and the C library resizes some blocks unseen.
std::optional<size_t> hostBlockAt(const void* start) {
  const Block& block = entryFor(start);
  const size_t bytes = block.bytes;
  if (start == nullptr || block.start != start) return std::nullopt;
  const size_t mostSlack = bytes < 64 * 1024 ? 48 : getpagesize() + 32;
  return malloc_usable_size(const_cast<void*>(start)) - bytes <= mostSlack ? std::optional(bytes) : std::nullopt;
}

}  // namespace softwarp::runtime::checking
