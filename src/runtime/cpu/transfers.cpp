#include "runtime/cpu/transfers.h"

#include <algorithm>
#include <cstring>

#include "runtime/cpu/scheduler.h"

namespace softwarp::runtime::cpu {
namespace {

// The pieces of a huge transfer are larger, since memcpy and memset bypass the caches only when given much at once.
constexpr size_t kLeastPieceBytes = 32 * kKiB;
constexpr size_t kMostPieces = 1024;

// Of the smallest. It is not learned, since it depends on the size and on page faults more than on the last transfer.
constexpr float kPieceTime = 1 * kMicrosecond;

char* addressIn(const Region& region, size_t slice, size_t row, size_t column) {
  return region.start + (slice * region.slicePitch) + (row * region.rowPitch) + column;
}

void performRow(const Copy& copy, size_t slice, size_t row, size_t column, size_t bytes) {
  std::memmove(addressIn(copy.to, slice, row, column), addressIn(copy.from, slice, row, column), bytes);
}

void performRow(const Fill& fill, size_t slice, size_t row, size_t column, size_t bytes) {
  char* const start = addressIn(fill.to, slice, row, column);
  if (fill.valueBytes == 4) {
    std::fill_n(reinterpret_cast<uint32_t*>(start), bytes / 4, fill.value);
  } else if (fill.valueBytes == 2) {
    std::fill_n(reinterpret_cast<uint16_t*>(start), bytes / 2, fill.value);
  } else {
    std::memset(start, static_cast<int>(fill.value), bytes);
  }
}

// Bytes are numbered through the rows and slices of the extent.
template <class Transfer>
void performPart(const Transfer& transfer, size_t begin, size_t end) {
  const cudaExtent& extent = transfer.extent;
  size_t column = begin % extent.width;
  size_t row = begin / extent.width % extent.height;
  size_t slice = begin / extent.width / extent.height;
  while (begin < end) {
    const size_t bytes = std::min(extent.width - column, end - begin);
    performRow(transfer, slice, row, column, bytes);
    begin += bytes;
    column = 0;
    if (++row == extent.height) {
      row = 0;
      ++slice;
    }
  }
}

template <class Transfer>
class Pieces final : public Work {
 public:
  explicit Pieces(const Transfer& transfer) : transfer_(transfer) {}

  void spread(Executor& executor) {
    Pace pace(kPieceTime);
    executor.scheduler.spread(executor, {*this, divideUp(bytes_, pieceBytes_), pace, true});
  }

  void run(Executor& /*executor*/, Supply& supply) noexcept override {
    for (ItemRange range; !(range = supply.take()).empty();) {
      performPart(transfer_, range.begin * pieceBytes_, std::min(range.end * pieceBytes_, bytes_));
    }
  }

 private:
  const Transfer& transfer_;
  const size_t bytes_ = bytesIn(transfer_.extent);
  const size_t pieceBytes_ = alignUp(divideUp(bytes_, kMostPieces), kLeastPieceBytes);
};

}  // namespace

void perform(const Copy& copy) { performPart(copy, 0, bytesIn(copy.extent)); }
void perform(const Fill& fill) { performPart(fill, 0, bytesIn(fill.extent)); }

void perform(Executor& executor, const Copy& copy) {
  // CUDA leaves a copy within one buffer undefined, but programs shift arrays that way and see it work.
  const size_t width = copy.extent.width;
  const bool overlaps = AddressRange(copy.to.start, width).contains(copy.from.start) ||
                        AddressRange(copy.from.start, width).contains(copy.to.start);
  return overlaps ? perform(copy) : Pieces(copy).spread(executor);
}

void perform(Executor& executor, const Fill& fill) { Pieces(fill).spread(executor); }

}  // namespace softwarp::runtime::cpu
