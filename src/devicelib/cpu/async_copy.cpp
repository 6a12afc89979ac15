// PTX's cp.async, and its mbarrier objects: barriers in shared memory at which arriving and waiting are separate steps.
#include <bit>
#include <cstdint>

namespace {

struct State {
  uint64_t pending : 31;
  uint64_t expected : 32;
  uint64_t parity : 1;
};

// Returns the state before the change.
template <class Change>
uint64_t update(uint64_t* barrier, Change change) {
  uint64_t seen = __atomic_load_n(barrier, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(barrier, &seen, std::bit_cast<uint64_t>(change(std::bit_cast<State>(seen))),
                                      false, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED)) {
  }
  return seen;
}

}  // namespace

extern "C" {

// `size` is a constant multiple of four. Nothing beyond the `available` bytes is read.
void __softwarp_copy_and_fill(uint32_t* destination, const uint32_t* source, uint32_t size, uint32_t available) {
  const auto copyWord = [&](uint32_t index) {
    if (4 * index >= size) return;
    const uint32_t bytes = available > 4 * index ? available - 4 * index : 0;
    uint32_t word = bytes >= 4 ? source[index] : 0;
    if (bytes > 0 && bytes < 4) [[unlikely]] {
      for (uint32_t k = 0; k < bytes; ++k)
        word |= uint32_t{reinterpret_cast<const uint8_t*>(source + index)[k]} << 8 * k;
    }
    destination[index] = word;
  };
#pragma unroll
  for (uint32_t index = 0; index < 4; ++index) copyWord(index);
}

void __softwarp_mbarrier_init(uint64_t* barrier, uint32_t count) {
  __atomic_store_n(barrier, std::bit_cast<uint64_t>(State{count, count, 0}), __ATOMIC_RELAXED);
}

// `dropped` of the `count` arrivals are not expected in later phases.
uint64_t __softwarp_mbarrier_arrive(uint64_t* barrier, uint32_t count, uint32_t dropped) {
  return update(barrier, [&](State state) {
    state.expected -= dropped;
    state.pending -= count;
    return state.pending == 0 ? State{state.expected, state.expected, !state.parity} : state;
  });
}

uint32_t __softwarp_mbarrier_parity(uint64_t state) { return std::bit_cast<State>(state).parity; }
uint32_t __softwarp_mbarrier_pending_count(uint64_t state) { return std::bit_cast<State>(state).pending; }

uint32_t __softwarp_mbarrier_current_parity(uint64_t* barrier) {
  return __softwarp_mbarrier_parity(__atomic_load_n(barrier, __ATOMIC_ACQUIRE));
}

}  // extern "C"
