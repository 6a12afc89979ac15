// Unions, bit-fields and pointer casts that read memory at another width than it was written.
#include "../support.h"

union Cell {
  double real;
  float halves[2];
  unsigned long long whole;
  unsigned words[2];
  short shorts[4];
  unsigned char bytes[8];
  struct {
    unsigned low : 5;
    int middle : 13;
    unsigned long long high : 46;
  } fields;
};

__global__ void unions(unsigned* out, unsigned pick) {
  unsigned t = threadIdx.x;
  Cell cells[5];
  for (unsigned i = 0; i < 5; i++) cells[i].real = (t + 1) / (i + 3.0);
  cells[t % 5].bytes[(t + pick) % 7] ^= 0x5a;
  if (t % 2)
    cells[pick].halves[t / 2 % 2] = t * 0.25f;
  else
    cells[pick].fields.middle = -(int)t;
  __syncthreads();
  const Cell& read = cells[(t + pick) % 5];
  out[t] = read.words[t % 2] + read.shorts[t % 4] + cells[t % 5].whole % 1000003 + cells[pick].fields.middle +
           read.fields.low + (read.fields.high >> 20);
}

// A private array filled by 16-byte loads, changed by bytes and read by words, as vectorized GPU code does.
__global__ void vectors(unsigned* out, const uint4* in) {
  unsigned t = threadIdx.x;
  __align__(16) unsigned words[12];
  for (unsigned i = 0; i < 3; i++) reinterpret_cast<uint4*>(words)[i] = in[(t + i * 7) % 64];
  reinterpret_cast<unsigned char*>(words)[t % 48] = 0xff;
  uchar4 pixel = reinterpret_cast<uchar4*>(words)[t / 4 % 12];
  uint2 pair = reinterpret_cast<uint2*>(words)[t % 6];
  out[t] = (pixel.x ^ pixel.w << 8) + pair.x * 3 + pair.y + words[t * 5 % 12];
}

// One buffer of dynamic shared memory is used as three types in turn.
__global__ void carved(unsigned* out) {
  extern __shared__ __align__(8) unsigned char raw[];
  unsigned t = threadIdx.x, n = blockDim.x;
  reinterpret_cast<double*>(raw)[t] = 1.0 / (t + 1);
  __syncthreads();
  unsigned v = reinterpret_cast<unsigned*>(raw)[2 * n - 1 - t];
  __syncthreads();
  reinterpret_cast<unsigned short*>(raw)[3 * t + 1] = v >> 7;
  __syncthreads();
  out[t] = v + (reinterpret_cast<unsigned long long*>(raw)[t / 2] >> 13);
}

// Bit patterns that are signalling NaNs or denormals survive being moved as floats.
__global__ void payloads(unsigned* out, const float* in) {
  unsigned t = threadIdx.x;
  float value = t % 2 ? in[t % 4] : __uint_as_float(0xff800000u + t);
  value = __shfl_xor_sync(~0u, value, 3);
  out[t] = *reinterpret_cast<unsigned*>(&value);
}

int main() {
  std::vector<unsigned> words;
  for (unsigned i = 0; i < 256; i++) words.push_back(i * 2654435761u);
  for (unsigned pick : {0, 3}) showResult("unions", 50, [&](unsigned* out) { unions<<<1, 50>>>(out, pick); });
  showResult("vectors", 64, [&](unsigned* out) { vectors<<<1, 64>>>(out, (uint4*)upload(words)); });
  showResult("carved", 50, [](unsigned* out) { carved<<<1, 50, 400>>>(out); });
  float* patterns = (float*)upload<unsigned>({0, 0x7f800001, 0, 0x80000001});
  showResult("payloads", 32, [&](unsigned* out) { payloads<<<1, 32>>>(out, patterns); });
}
