; RUN: env SOFTWARP_DUMP_IR=shapes softwarp-opt %s --triple x86_64-linux-gnu --cpu haswell --block 4,64 --until shapes 2>&1 \
; RUN:   | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Each part of 8 lanes is two rows of the block.
; CHECK: tile 4x8x1
define ptx_kernel void @shapes(ptr %out, i32 %n) {
entry:
  %tx = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %ty = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  ; CHECK-DAG: %scaled: constant, offsets 0..9 0..9 0..9
  %scaled = mul i32 %tx, 3
  ; CHECK-DAG: %pair: uniform
  %pair = lshr i32 %ty, 3
  ; CHECK-DAG: %row: 8 groups{{$}}
  %row = mul i32 %ty, %n
  ; CHECK-DAG: %index: 8 groups, offsets 0..9 0..9 0..9
  %index = add i32 %row, %scaled
  ; CHECK-DAG: %column: varying
  %column = mul i32 %index, %n
  %odd = icmp ugt i32 %column, %pair
  ; CHECK-DAG: branch in start: divergent
  br i1 %odd, label %then, label %join

then:
  store i32 %column, ptr %out
  br label %join

join:
  ; CHECK-DAG: %merged: varying
  %merged = phi i32 [ %pair, %then ], [ %n, %entry ]
  %second = getelementptr i32, ptr %out, i64 1
  store i32 %merged, ptr %second
  ret void
}
