// Shifts by run-time counts of the width and more, or negative: the hardware clamps the count where x86 masks it.
#include <cstdint>

#include "../support.h"

template <class T, class Count>
__global__ void byLane(T* out, const T* value, const Count* counts, bool left) {
  out[threadIdx.x] = left ? T(*value << counts[threadIdx.x]) : T(*value >> counts[threadIdx.x]);
}

template <class T>
__global__ void uniform(T* out, T value, int count) {
  out[threadIdx.x] = T(T(value + threadIdx.x) << count);
  out[2 + threadIdx.x] = T(T(value + threadIdx.x) >> count);
}

// The usual ways to reach the width by accident.
__global__ void idioms(unsigned* out, const unsigned* counts, unsigned value) {
  unsigned n = counts[threadIdx.x];
  out[threadIdx.x] = (1u << n) - 1;
  out[4 + threadIdx.x] = ~0u >> (32 - n);
  out[8 + threadIdx.x] = value << n | value >> (32 - n);
}

template <class T, class Count>
void sweep(const char* name, std::vector<Count> counts) {
  const T value = T(0x8badf00d9abcde95ull >> (64 - 8 * sizeof(T)) | 1);
  T* out = zeros<T>(counts.size());
  for (bool left : {true, false}) {
    byLane<<<1, counts.size()>>>(out, upload<T>({value}), upload(counts), left);
    printf("%s %s:", name, left ? "<<" : ">>");
    for (T result : download(out, counts.size())) printf(" %llx", result & ~0ull >> (64 - 8 * sizeof(T)));
    printf("\n");
  }
}

template <class T>
void check(const char* name) {
  sweep<T, int>(name, {7, 8, 15, 16, 31, 32, 33, 63, 64, 65, 256, 257, 65537, -1, INT32_MIN});
  sweep<T, uint64_t>(name, {64, 1ull << 32, (1ull << 32) + 1, ~0ull});
  for (int count : {32, 65}) showResult<T>(name, 4, [&](T* out) { uniform<<<1, 2>>>(out, T(-77), count); });
}

int main() {
  check<int8_t>("int8");
  check<uint8_t>("uint8");
  check<int16_t>("int16");
  check<uint16_t>("uint16");
  check<int32_t>("int32");
  check<uint32_t>("uint32");
  check<int64_t>("int64");
  check<uint64_t>("uint64");
  showResult("idioms", 12, [](unsigned* out) { idioms<<<1, 4>>>(out, upload<unsigned>({0, 1, 31, 32}), 0x12345678); });
}
