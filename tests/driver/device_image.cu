// What the kernel compiler is given.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: swcc -c --keep %s && llvm-dis device_image.bc -o - | FileCheck %s --implicit-check-not=@threadIdx --implicit-check-not=tbaa
// RUN: od -An -tu4 -j8 -N8 device_image.image | FileCheck %s --check-prefix=PLAIN
// PLAIN: 1 0{{$}}

// RUN: swcc -dc --keep -G --use_fast_math -fmad=false %s && llvm-dis device_image.bc -o - | FileCheck %s --check-prefix=DEBUG
// RUN: od -An -tu4 -j8 -N8 device_image.image | FileCheck %s --check-prefix=FLAGS
// FLAGS: 1 15{{$}}
// DEBUG: fmul float
// DEBUG: DILocalVariable(name: "scaled"

// CHECK: ptx_kernel void @_Z5scalePf(ptr noundef %data)
// CHECK: %scaled = alloca float
// CHECK: call i32 @llvm.nvvm.read.ptx.sreg.tid.y(), !dbg
// CHECK: fmul contract float
// CHECK: atomicrmw fadd {{.*}} monotonic
__global__ void scale(float* data) {
  float scaled = data[threadIdx.y] * 3;
  atomicAdd(data, scaled);
}
