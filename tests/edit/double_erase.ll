; Fault: clean-up queues one dead operand twice and touches it after erasing it.
; Rewrite: erase each assume.uniform call, then whatever became dead.
; Right: the call, %cell and %k are each erased once; %grid and the store stay; ASan is silent.
;   A script handle to %k must afterwards raise an error, not crash: see stale_handle.lua.
; RUN: llrw run -r igc/assume_uniform %s | FileCheck %s

; CHECK:      define void @kern(
; CHECK-NEXT: %grid = alloca [4 x [4 x i32]], align 4{{$}}
; CHECK-NEXT: store [4 x [4 x i32]] zeroinitializer,
; CHECK-NEXT: ret void
define void @kern(i32 %n) {
  %grid = alloca [4 x [4 x i32]]
  %k = and i32 %n, 3
  %cell = getelementptr [4 x [4 x i32]], [4 x [4 x i32]]* %grid, i32 0, i32 %k, i32 %k
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %cell)
  store [4 x [4 x i32]] zeroinitializer, [4 x [4 x i32]]* %grid
  ret void
}
declare void @llvm.genx.GenISA.assume.uniform.p0i32(i32*)
