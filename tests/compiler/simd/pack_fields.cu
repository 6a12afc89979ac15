// RUN: %{image} && %{opt} --block 64 --apart | FileCheck %s --implicit-check-not 'load <16 x i8>' --implicit-check-not 'store <16 x i8>' --implicit-check-not '<16 x i16>'

// CHECK: load <16 x i32>
// CHECK: store <16 x i32>
__global__ void swap(uchar4* out, const uchar4* in) {
  const uchar4 pixel = in[threadIdx.x];
  out[threadIdx.x] = make_uchar4(pixel.z, (pixel.x + pixel.y) / 2, pixel.x, 255);
}
