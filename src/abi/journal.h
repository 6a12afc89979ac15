// How a running program hands records to the `softwarp` command that started it. The command makes a file and names it
// in kJournalVariable; each process that loads the runtime maps it and appends. Nothing is buffered and nothing is
// locked, so records outlive a crash or a kill, and forks and other processes share the file as threads do.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace softwarp::abi {

inline constexpr const char* kJournalVariable = "SOFTWARP_JOURNAL";

// In pieces, so that threads that count at once do not share a cache line.
class Counter {
 public:
  void add(unsigned thread) { pieces_[thread % pieces_.size()].count.fetch_add(1, std::memory_order_relaxed); }

  void clear() {
    for (Piece& piece : pieces_) piece.count = 0;
  }

  uint64_t total() const {
    uint64_t sum = 0;
    for (const Piece& piece : pieces_) sum += piece.count;
    return sum;
  }

 private:
  struct alignas(64) Piece {
    std::atomic<uint64_t> count;
  };
  std::array<Piece, 32> pieces_;
};

// Starts out as zeros, in a sparse file.
struct Journal {
  struct Record {
    Counter counter;
    uint64_t offset;
    std::atomic<uint64_t> bytes;  // 0 until the record is whole
  };

  std::atomic<uint64_t> processes;  // that have loaded the runtime
  std::atomic<uint64_t> recordsTaken;
  std::atomic<uint64_t> textTaken;
  Counter lost;  // stands in for the counters of records that did not fit
  std::array<Record, size_t{1} << 13> records;
  std::array<char, size_t{32} << 20> text;

  Counter& append(std::string_view bytes) {
    const uint64_t index = recordsTaken++, offset = textTaken.fetch_add(bytes.size());
    if (index >= records.size() || offset + bytes.size() > text.size()) return lost;
    std::memcpy(&text[offset], bytes.data(), bytes.size());
    records[index].offset = offset;
    records[index].bytes = bytes.size();
    return records[index].counter;
  }
};

// An instruction of host code, by its address in the file of its executable or library.
struct HostCall {
  std::string module;
  uint64_t address = 0;

  auto fields() { return std::tie(module, address); }
  friend auto operator<=>(const HostCall&, const HostCall&) = default;
};

struct SourceLine {
  std::string file;  // empty if unknown
  uint32_t line = 0;
  uint32_t column = 0;
  std::string function = {};

  auto fields() { return std::tie(file, line, column, function); }
};

// A line of device code, or a stack of calls on the host with the innermost first, or neither.
struct PlaceRecord {
  SourceLine device;
  std::vector<HostCall> calls;

  auto fields() { return std::tie(device, calls); }
};

struct NoteRecord {
  PlaceRecord place;
  std::string text;

  auto fields() { return std::tie(place, text); }
};

// What checker/findings.h describes, in a form that makes sense outside the process.
struct FindingRecord {
  uint8_t kind = 0;
  PlaceRecord place;
  PlaceRecord other;
  std::string message;
  std::string context;
  std::vector<NoteRecord> notes;
  std::string cure;

  auto fields() { return std::tie(kind, place, other, message, context, notes, cure); }
};

}  // namespace softwarp::abi
