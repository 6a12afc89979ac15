// A 3x2 grid of 4x4 blocks covers a 12x8 picture. Each thread writes down which block and thread it is.
#include "check.h"

constexpr int kSide = 4, kWidth = 3 * kSide, kHeight = 2 * kSide;

struct Owner {
  int block, thread;
};

__global__ void sign(Owner* picture) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  picture[y * kWidth + x].block = blockIdx.y * gridDim.x + blockIdx.x;
  picture[y * kWidth + x].thread = threadIdx.y * blockDim.x + threadIdx.x;
}

int main() {
  Owner picture[kHeight][kWidth], *devicePicture;
  CHECK(cudaMalloc(&devicePicture, sizeof picture));
  sign<<<dim3(3, 2), dim3(kSide, kSide)>>>(devicePicture);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(picture, devicePicture, sizeof picture, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(devicePicture));

  puts("block:thread");
  bool correct = true;
  for (int y = 0; y < kHeight; y++) {
    for (int x = 0; x < kWidth; x++) {
      const Owner owner = picture[y][x];
      printf("%d:%02d%c", owner.block, owner.thread, x + 1 < kWidth ? ' ' : '\n');
      correct &= owner.block == y / kSide * 3 + x / kSide && owner.thread == y % kSide * kSide + x % kSide;
    }
  }
  return verdict(correct);
}
