// The least integer divided by -1, and the other run-time divisors at which a multiply-and-shift goes wrong.
#include "division.h"

template <class T>
void check(const char* name) {
  const T most = std::numeric_limits<T>::max();
  for (T divisor : {T(-1), T(1), T(-7), most, T(most / 2 + 2), T(T(1) << (8 * sizeof(T) - 1))}) divideBy(name, divisor);
}

int main() {
  check<int32_t>("int32");
  check<uint32_t>("uint32");
  check<int64_t>("int64");
  check<uint64_t>("uint64");
}
