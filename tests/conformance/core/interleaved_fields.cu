// Blocks write different fields of the same structs, and different bytes of a word: a store must touch nothing else.
#include "../support.h"

struct Mixed {
  unsigned char a, b, c;
  signed char d;
  short e, f;
  unsigned g, h, i;
};

__global__ void fields(Mixed* items, int n) {
  for (int round = 0; round < 20; round++) {
    for (int k = threadIdx.x; k < n; k += blockDim.x) {
      Mixed& item = items[k];
      if (blockIdx.x == 0) item.a += k, item.c += 3, item.g += k, item.i += round;
      if (blockIdx.x == 1) item.b += item.d--, item.h += item.e;
      if (blockIdx.x == 1 && k % 3) item.e -= k;
      if (blockIdx.x == 2 && k % 5) item.f += round * k;
    }
    __syncthreads();
  }
}

template <class T>
__global__ void strided(T* data, int n, int stride) {
  for (int round = 0; round < 20; round++) {
    for (int k = threadIdx.x * stride + blockIdx.x; k < n; k += blockDim.x * stride) data[k] += k + round;
    __syncthreads();
  }
}

// Three-byte pixels, read whole and written back in another order, the last field only sometimes.
__global__ void pixels(uchar3* image, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  uchar3 p = image[i];
  image[i].x = p.z + i;
  image[i].y = p.x + 1;
  if (i % 7 < 4) image[i].z = p.y + 2;
}

int main() {
  const int n = 5003;
  showResult("fields", n * sizeof(Mixed) / 4, [](unsigned* out) { fields<<<3, 96>>>((Mixed*)out, n); });
  for (int stride : {2, 3, 4}) {
    showResult<unsigned char>("bytes", n + 9, [&](unsigned char* out) { strided<<<stride, 64>>>(out, n, stride); });
    showResult<short>("shorts", n + 9, [&](short* out) { strided<<<stride, 64>>>(out, n, stride); });
  }
  showResult<unsigned char>("pixels", 3 * n + 9, [](unsigned char* out) {
    for (int round = 0; round < 3; round++) pixels<<<(n + 127) / 128, 128>>>((uchar3*)(out + 1), n);
  });
}
