// A queue for one producer and one consumer, too small for either to finish without the other.
#pragma once

#include "../support.h"

struct Ring {
  static constexpr unsigned kSlots = 3;
  volatile unsigned written, read, slots[kSlots];

  __device__ void push(unsigned value) {
    unsigned at = written;
    spinUntil([&] { return at - read < kSlots; });
    slots[at % kSlots] = value;
    __threadfence();
    written = at + 1;
  }

  __device__ unsigned pop() {
    unsigned at = read;
    spinUntil([&] { return written != at; });
    unsigned value = slots[at % kSlots];
    __threadfence();
    read = at + 1;
    return value;
  }
};

// Stage 0 makes values; every later stage takes them from its predecessor and, unless it is the last, passes them on.
__device__ inline unsigned runStage(Ring* rings, unsigned stage, unsigned stages, unsigned seed) {
  unsigned digest = 0;
  for (unsigned i = 0; i < 12; i++) {
    unsigned value = stage == 0 ? seed + i * i : rings[stage - 1].pop() * 3 + stage;
    if (stage + 1 < stages) rings[stage].push(value);
    digest = digest * 5 + value;
  }
  return digest;
}
