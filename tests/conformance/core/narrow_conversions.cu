// Casts from float and double to every integer type, of values out of its range and of NaN.
#include <cmath>
#include <cstdint>

#include "../support.h"

template <class To, class From>
__global__ void convert(To* out, const From* in) {
  out[threadIdx.x] = (To)in[threadIdx.x];
}

template <class To, class From>
void check(const char* from, const char* to) {
  const std::vector<From> in = {-0.9, -1.5, 127.9, 128.5, -129.5, 255.9, 300,   32768,    -32769,    70000, 3e9,
                                -3e9, 5e9,  1e19,  -1e19, 2e19,   1e38,  -1e38, INFINITY, -INFINITY, NAN,   -NAN};
  To* out = zeros<To>(in.size());
  convert<<<1, in.size()>>>(out, upload(in));
  printf("%s to %s:", from, to);
  for (To result : download(out, in.size())) printf(" %llx", result & ~0ull >> (64 - 8 * sizeof(To)));
  printf("\n");
}

template <class From>
void checkAll(const char* from) {
  check<signed char, From>(from, "signed char");
  check<unsigned char, From>(from, "unsigned char");
  check<short, From>(from, "short");
  check<unsigned short, From>(from, "unsigned short");
  check<int, From>(from, "int");
  check<unsigned, From>(from, "unsigned");
  check<long long, From>(from, "long long");
  check<unsigned long long, From>(from, "unsigned long long");
}

int main() {
  checkAll<float>("float");
  checkAll<double>("double");
}
