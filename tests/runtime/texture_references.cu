// Texture references, which no current nvcc can build.
// RUN: swcc %s -o %t && %t | FileCheck %s --match-full-lines
// RUN: swcc -rdc=true %s -o %t && %t | FileCheck %s --match-full-lines
#include <cstdio>

texture<float> line;
static texture<float, 2, cudaReadModeElementType> image;
texture<uchar4, cudaTextureType2D, cudaReadModeNormalizedFloat> pixels;
texture<int> unused;

__device__ float at(texture<float, 2> from, float x) { return tex2D(from, x, 1.5f); }

__global__ void fetch(int offset) { printf("%g %g\n", tex1Dfetch(line, offset), tex1Dfetch(line, offset + 4)); }
__global__ void sample() { printf("%g %g\n", at(image, 1.25f), at(image, -3)); }
__global__ void shade() { printf("%g\n", tex2D(pixels, 1, 1).y); }

int main() {
  float host[16], *device;
  for (int i = 0; i < 16; i++) host[i] = i + 1;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);

  cudaBindTexture(0, line, device);
  cudaBindTexture(0, unused, device);
  fetch<<<1, 1>>>(0);  // CHECK: 1 5
  size_t offset;
  cudaBindTexture(&offset, line, device + 2, 4 * sizeof(float));
  fetch<<<1, 1>>>(offset / sizeof(float));  // CHECK-NEXT: 3 0
  cudaUnbindTexture(line);

  cudaArray* array;
  cudaMallocArray(&array, &image.channelDesc, 4, 4);
  cudaMemcpyToArray(array, 0, 0, host, sizeof host, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(image, array);
  sample<<<1, 1>>>();  // CHECK-NEXT: 6 5
  image.filterMode = cudaFilterModeLinear;
  image.addressMode[0] = cudaAddressModeBorder;
  sample<<<1, 1>>>();  // CHECK-NEXT: 5.75 0

  cudaMemset((char*)device + 32 + 4 + 1, 51, 1);
  cudaBindTexture2D(0, pixels, device, 2, 2, 32);
  shade<<<1, 1>>>();  // CHECK-NEXT: 0.2
  cudaDeviceSynchronize();
  return cudaGetLastError();
}
