// Integer division and remainder by a zero that is known only at run time: no trap, and the hardware's values.
// The 64-bit dividends need more than 32 bits: for smaller ones nvcc's result depends on the optimization level.
#include "division.h"

int main() {
  divideBy<int32_t>("int32", 0);
  divideBy<uint32_t>("uint32", 0);
  divideBy<int64_t>("int64", 0, {-1, -7, 1ll << 32, INT64_MAX, INT64_MIN, 100ll << 40});
  divideBy<uint64_t>("uint64", 0, {1ull << 32, 1ull << 63, UINT64_MAX, 100ull << 40});
}
