// memcpy and memset between private, shared, constant and global memory, at offsets and lengths that differ by lane.
#include <cstring>

#include "../support.h"

__constant__ char text[] = "the quick brown fox jumps over the lazy dog, and then over another one";

__device__ unsigned digest(const void* bytes, unsigned n) {
  unsigned hash = n;
  for (unsigned i = 0; i < n; i++) hash = hash * 33 + ((const unsigned char*)bytes)[i];
  return hash;
}

__global__ void privateArrays(unsigned* out, unsigned most) {
  unsigned t = threadIdx.x, words[13];
  double reals[5];
  memset(words, t, sizeof words);
  memset(reals, 0, sizeof reals);
  words[t % 13] = 0x01020304 * t;
  memcpy((char*)words + t % 7, text + t % 11, t % most);
  if (t % 3) memset((char*)words + 1 + t % 20, 0x100 + 2 * t, t % 9);
  memcpy((char*)reals + t % 4, (char*)words + t % 5, 35);
  out[t] = digest(words, sizeof words) + digest(reals, sizeof reals) + words[t * 5 % 13];
}

__global__ void throughShared(unsigned* out, unsigned most) {
  __shared__ unsigned char rows[70][23];
  unsigned t = threadIdx.x;
  if (t == 0) memset(rows, 0xee, sizeof rows);
  __syncthreads();
  short own[10] = {short(t), -2, 3};
  memcpy(rows[t] + t % 3, own, t % most % 21);
  __syncthreads();
  memcpy(own, rows[(t + 35) % 70] + 1, sizeof own);
  __syncthreads();
  if (t % 2) memset(rows[t] + 2, t, t % 5);
  __syncthreads();
  memcpy((char*)(out + 8 * t) + 1, rows[69 - t], t % 24);
  out[8 * t + 7] = own[t % 10];
}

struct Record {
  char tag;
  long long values[9];
  short tail[3];
};

// Whole structs are copied through a pointer that is private in some lanes and shared in others.
__global__ void structs(unsigned* out) {
  __shared__ Record shared[70];
  unsigned t = threadIdx.x;
  Record own[3] = {};
  for (unsigned i = 0; i < 9; i++) own[i % 3].values[i] = t * 1000 + i;
  shared[t] = own[t % 3];
  __syncthreads();
  const Record* from = t % 2 ? &shared[69 - t] : &own[(t + 1) % 3];
  own[t % 3] = *from;
  out[t] = digest(own[t % 3].values, sizeof from->values) + own[2].tail[t % 3];
}

int main() {
  for (unsigned most : {1, 40}) {
    showResult("private", 70, [&](unsigned* out) { privateArrays<<<1, 70>>>(out, most); });
    showResult("shared", 8 * 70, [&](unsigned* out) { throughShared<<<1, 70>>>(out, most); });
  }
  showResult("structs", 70, [](unsigned* out) { structs<<<1, 70>>>(out); });
}
