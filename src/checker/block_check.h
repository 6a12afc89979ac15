// Checks the blocks that one strand runs, one after another. It is what abi::Checks calls.
#pragma once

#include <optional>
#include <vector>

#include "abi/protocol.h"
#include "checker/block_order.h"
#include "checker/objects.h"
#include "checker/shadow.h"
#include "checker/stalls.h"

namespace softwarp::checker {

// What the checker asks of the runtime.
struct Surroundings {
  bool (*isRuntimeMemory)(abi::Block* block, const void* address);  // such as arguments, which kernels may reach
  void (*stop)(abi::Block* block, bool isDeadlock);                 // does not return
};

class BlockCheck {
 public:
  BlockCheck(abi::Block& block, const Surroundings& surroundings);

  // Once for a grid, when the abi::Block has been filled in, and then around each of its blocks.
  void prepare(GridRecord& grid, const abi::KernelInfo& kernel, bool polls, const uint32_t* states);
  void begin(uint64_t linearIndex);
  void end() { runner_.reset(); }

  Lane& lane(uint32_t index) { return lanes_[index]; }
  BlockOrder& order() { return order_; }

  // All threads poll, or wait for those that do. Does not return if that is for good.
  void pause();

 private:
  // An object that the block has used.
  struct Known {
    const char* start = nullptr;
    size_t bytes = 0;
    Object* object = nullptr;
    Shadow* shadow = nullptr;
    std::vector<Shadow::Transfer> rivals;

    bool isLive() const { return object->freedAt.load(std::memory_order_relaxed) == nullptr; }
  };

  // Where an access lands. For shared memory, offsets count from abi::Block::shared.
  struct Target {
    enum class Memory : uint8_t { Nowhere, Unchecked, Local, Shared, Global };

    Memory memory = Memory::Nowhere;
    size_t offset = 0;
    size_t start = 0;          // the offset of the variable
    uint8_t* taint = nullptr;  // of the access's first byte, XORed with `fresh`
    uint8_t fresh = 0;
    Known* known = nullptr;

    std::atomic_flag& lockAt(size_t byte) const {
      return known->shadow->locks[(offset + byte) / Shadow::kBytesPerLock];
    }
    TaintSource sourceOf(uint8_t worst, abi::Site& load) const {
      return {worst, &load, known != nullptr ? known->object : nullptr, offset - start};
    }
  };

  struct SharedCell {
    Access write;
    Others others;
  };

  struct Attempt {
    Lane& lane;
    abi::Site& site;
    const char* root;
    char* address;
    size_t bytes;

    bool isAligned() const { return (reinterpret_cast<uintptr_t>(address) & (site.alignment - 1)) == 0; }
    bool fits(const char* start, size_t room) const {
      const auto offset = static_cast<size_t>(address - start);
      return offset <= room && bytes <= room - offset;
    }
  };

  friend struct Hooks;

  Target inShared(const Attempt& attempt, size_t start) {
    const auto offset = static_cast<size_t>(attempt.address - block_.shared);
    return {Target::Memory::Shared, offset, start, &sharedTaint_[offset]};
  }

  static Target inObject(const Attempt& attempt, Known& known) {
    const auto offset = static_cast<size_t>(attempt.address - known.start);
    uint8_t* taint = known.shadow->taint;
    return {Target::Memory::Global, offset, 0, taint != nullptr ? taint + offset : nullptr,
            known.shadow->fresh,    &known};
  }

  const abi::SharedVariable* variableAt(const char* root) const {
    const auto offset = static_cast<size_t>(root - block_.shared);
    if (offset > sharedBytes_) return nullptr;
    for (const abi::SharedVariable& variable : variables_) {
      if (variable.offset <= offset) return &variable;
    }
    return nullptr;
  }

  // Nowhere, unless the access is sound, and in shared memory or in an object that the block has used.
  Target resolveQuickly(const Attempt& attempt) {
    if (!attempt.isAligned()) return {};
    if (const abi::SharedVariable* variable = variableAt(attempt.root))
      return attempt.fits(block_.shared + variable->offset, variable->bytes) ? inShared(attempt, variable->offset)
                                                                             : Target();
    if (generation_ != objectGeneration.load(std::memory_order_relaxed)) return {};
    for (Known& known : known_) {
      if (static_cast<size_t>(attempt.root - known.start) < known.bytes)
        return attempt.fits(known.start, known.bytes) && known.isLive() ? inObject(attempt, known) : Target();
    }
    return {};
  }

  // targets.cpp
  Target resolve(const Attempt& attempt);
  Target search(const Attempt& attempt);
  Target resolveInShared(const Attempt& attempt, const abi::SharedVariable& variable);
  Target resolveInObject(const Attempt& attempt, Object& object);
  Known& learnOf(Object& object);
  Target refuse(const Attempt& attempt, Kind kind, const std::function<Finding()>& describe);
  // `describe` gives the object's name as its message.
  Target refuseBeyond(const Attempt& attempt, const char* start, size_t bytes,
                      const std::function<Finding()>& describe);
  void reportOverrun(const Lane& lane, abi::Site& site, int64_t index, uint64_t length);
  void reportMisaligned(const Attempt& attempt);

  // accesses.cpp
  Access accessFor(const Attempt& attempt) const;
  void read(const Attempt& attempt, const Target& target, char* data, uint8_t* taint);
  void write(const Attempt& attempt, const Target& target, const char* data, const uint8_t* taint);
  void recordShared(const Attempt& attempt, const Target& target, bool isSilent);
  void recordGlobal(const Attempt& attempt, const Target& target, size_t offset, size_t bytes, bool isSilent);
  bool isSettledRead(const Attempt& attempt, const Target& target) const;
  void meetOutsiders(Access access, const Known& known, size_t offset, size_t bytes);

  // races.cpp
  // Takes only scalars, so that its callers can keep theirs in registers.
  void reportRace(const Lane& lane, abi::Site& site, const Known* known, size_t start, size_t offset, Access earlier);

  abi::Block& block_;
  const Surroundings surroundings_;
  abi::Checks checks_;
  std::vector<Lane> lanes_;
  std::vector<abi::CheckedThread*> threads_;
  BlockOrder order_;

  GridRecord* grid_ = nullptr;
  const uint32_t* states_ = nullptr;
  bool polls_ = false;
  std::optional<Runner> runner_;
  bool hasChangedMemory_ = false;

  std::vector<abi::SharedVariable> variables_;  // last first
  size_t sharedBytes_ = 0;
  std::vector<SharedCell> cells_;
  std::vector<uint32_t> stamps_;
  std::vector<uint8_t> sharedTaint_;

  std::array<Known, 8> known_;
  size_t nextKnown_ = 0;
  uint64_t generation_ = 0;

  // Of the read-modify-write that is under way.
  struct Update {
    abi::Site* site;
    Target target;
    alignas(16) std::array<char, 16> before;
  } update_ = {};
  std::vector<char> copyBuffer_;
};

// The functions of abi::Checks, in accesses.cpp.
abi::Checks hooks();

}  // namespace softwarp::checker
