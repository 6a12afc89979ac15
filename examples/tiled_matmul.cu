// Multiplies square matrices. Each block loads tiles into shared memory, where its threads reuse them.
#include <initializer_list>

#include "check.h"

constexpr int kTile = 16;

__global__ void multiply(const float* a, const float* b, float* product, int n) {
  __shared__ float tileA[kTile][kTile], tileB[kTile][kTile];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * kTile + y, column = blockIdx.x * kTile + x;

  float sum = 0;
  for (int start = 0; start < n; start += kTile) {
    tileA[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
    tileB[y][x] = start + y < n && column < n ? b[(start + y) * n + column] : 0;
    __syncthreads();  // the tiles are complete
    for (int k = 0; k < kTile; k++) sum += tileA[y][k] * tileB[k][x];
    __syncthreads();  // nobody still reads them
  }
  if (row < n && column < n) product[row * n + column] = sum;
}

int main() {
  const int n = 250;
  float *a, *b, *product;
  for (float** matrix : {&a, &b, &product}) CHECK(cudaMallocManaged(matrix, n * n * sizeof(float)));
  // With small integers, float arithmetic is exact in any order.
  for (int i = 0; i < n * n; i++) {
    a[i] = rand() % 10;
    b[i] = rand() % 10;
  }

  const int tiles = (n + kTile - 1) / kTile;
  multiply<<<dim3(tiles, tiles), dim3(kTile, kTile)>>>(a, b, product, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());

  printf("Multiplied two %dx%d matrices in %dx%d tiles\n", n, n, kTile, kTile);
  bool correct = true;
  for (int i = 0; i < n * n; i++) {
    float expected = 0;
    for (int k = 0; k < n; k++) expected += a[i / n * n + k] * b[k * n + i % n];
    correct &= product[i] == expected;
  }
  for (float* matrix : {a, b, product}) CHECK(cudaFree(matrix));
  return verdict(correct);
}
