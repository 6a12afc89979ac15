// The most negative short and char are their own negations.
#include "../support.h"

__global__ void negate(int* out, const short* in) {
  const short value = in[threadIdx.x], negated = -value, magnitude = value < 0 ? -value : value;
  const signed char byte = -(signed char)(value >> 8);
  int* own = out + 4 * threadIdx.x;
  own[0] = (unsigned short)negated, own[1] = negated < 0, own[2] = magnitude, own[3] = byte;
}

int main() {
  int* out = zeros<int>(16);
  negate<<<1, 4>>>(out, upload<short>({-32768, -32767, 32767, 0}));
  show("lowest", out, 8);
  show("others", out + 8, 8);
}
