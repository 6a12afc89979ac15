#include "runtime/cpu/arena.h"

#include <sys/mman.h>

#include "runtime/support/error.h"

namespace softwarp::runtime::cpu {
namespace {

constexpr size_t kGuardBytes = 64 * kGiB;  // 2^32 elements of 16 bytes
constexpr size_t kSharedZoneBytes = 16 * kGiB;
constexpr size_t kPrivateZoneBytes = 128 * kGiB;
constexpr size_t kHugePage = 2 * kMiB;
constexpr size_t kLargestPage = 64 * kKiB;

// Real programs read a little outside their buffers and get away with it on a GPU.
constexpr size_t kLeadingSlack = 64 * kKiB;

// The pages of a freed buffer this large may be taken back when the machine runs short.
constexpr size_t kReclaimableBytes = 64 * kMiB;

// The slack of large buffers also keeps those of equal size from sharing the same sets of the caches.
size_t withSlack(size_t bytes) {
  return alignUp(bytes + (bytes < 4 * kKiB ? Arena::kAlignment / 2 : 3 * Arena::kAlignment), Arena::kAlignment);
}

char* reserve(size_t bytes) {
  void* memory = mmap(nullptr, bytes + kHugePage, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) {
    reportAndFail(cudaErrorMemoryAllocation, "cannot reserve " + std::to_string(bytes / kGiB) +
                                                 " GiB of address space for device memory; is `ulimit -v` set?");
  }
  return reinterpret_cast<char*>(alignUp(reinterpret_cast<uintptr_t>(memory), kHugePage));
}

}  // namespace

ScratchZone::ScratchZone(char* start, size_t bytes) : start_(start), free_(bytes) {
  madvise(start, bytes, MADV_NOHUGEPAGE);
}

char* ScratchZone::map(size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (const auto offset = free_.take(bytes + kLargestPage)) {
    if (mprotect(start_ + *offset, bytes, PROT_READ | PROT_WRITE) == 0) return start_ + *offset;
    free_.give(*offset, bytes + kLargestPage);
  }
  fail(cudaErrorLaunchOutOfResources, "there is no memory for its stacks and shared memory");
}

void ScratchZone::unmap(char* memory, size_t bytes) {
  madvise(memory, bytes, MADV_DONTNEED);
  mprotect(memory, bytes, PROT_NONE);
  const std::lock_guard lock(mutex_);
  free_.give(memory - start_, bytes + kLargestPage);
}

void Scratch::grow(size_t bytes) {
  release();
  bytes = alignUp(bytes, kLargestPage);
  memory_ = zone_.map(bytes);
  bytes_ = bytes;
}

void Scratch::release() {
  if (bytes_ != 0) zone_.unmap(memory_, bytes_);
  bytes_ = 0;
}

// Twice the capacity in addresses, so that fragments seldom make an allocation fail.
Arena::Arena(size_t capacity)
    : capacity_(capacity),
      bufferBytes_(alignUp(2 * capacity, kGiB)),
      size_((4 * kGuardBytes) + bufferBytes_ + kSharedZoneBytes + kPrivateZoneBytes),
      start_(reserve(size_)),
      buffers_(start_ + kGuardBytes),
      shared_(buffers_ + bufferBytes_ + kGuardBytes, kSharedZoneBytes),
      private_(buffers_ + bufferBytes_ + (2 * kGuardBytes) + kSharedZoneBytes, kPrivateZoneBytes),
      free_(bufferBytes_ - kHugePage) {
  madvise(start_, size_, MADV_DONTDUMP);
  madvise(buffers_, bufferBytes_, MADV_HUGEPAGE);
  free_.take(kLeadingSlack);
}

char* Arena::allocate(size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (bytes > freeBytes()) return nullptr;
  const size_t span = withSlack(bytes);
  const auto offset = free_.take(span);
  if (!offset) return nullptr;
  if (!commitUpTo(*offset + span + kLeadingSlack)) {
    free_.give(*offset, span);
    return nullptr;
  }
  used_ += bytes;
  return buffers_ + *offset;
}

bool Arena::commitUpTo(size_t end) {
  if (end <= committed_) return true;
  end = alignUp(end, kHugePage);
  if (mprotect(buffers_ + committed_, end - committed_, PROT_READ | PROT_WRITE) != 0) return false;
  committed_ = end;
  return true;
}

void Arena::release(void* memory, size_t bytes) {
  const size_t offset = static_cast<char*>(memory) - buffers_;
  if (bytes >= kReclaimableBytes) {
    const size_t first = alignUp(offset, kHugePage);
    madvise(buffers_ + first, (offset + bytes - first) / kHugePage * kHugePage, MADV_FREE);
  }
  const std::lock_guard lock(mutex_);
  free_.give(offset, withSlack(bytes));
  used_ -= bytes;
}

Buffer::Buffer(Arena& arena, size_t bytes) : arena_(arena), bytes_(bytes), memory_(arena.allocate(bytes)) {
  require(memory_ != nullptr, cudaErrorMemoryAllocation);
}

}  // namespace softwarp::runtime::cpu
