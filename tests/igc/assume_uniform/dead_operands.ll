; What only a hint kept alive goes with it, and nothing else does.
; RUN: llrw run -r igc/assume_uniform %s | FileCheck %s

declare void @llvm.genx.GenISA.assume.uniform.p0i32(i32*)
declare i32 @effect()

; CHECK-LABEL: define void @alloca_dies_too(
; CHECK-NEXT: ret void
define void @alloca_dies_too() {
  %slot = alloca float
  %cast = bitcast float* %slot to i32*
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %cast)
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %cast)
  ret void
}

; CHECK-LABEL: define void @effects_stay(
; CHECK-NEXT: %dead.before = mul i32 %n, 3
; CHECK-NEXT: %called = call i32 @effect()
; CHECK-NEXT: %volatile = load volatile i32,
; CHECK-NEXT: ret void
define void @effects_stay(i32* %p, i32 %n) {
  %dead.before = mul i32 %n, 3
  %called = call i32 @effect()
  %volatile = load volatile i32, i32* %p
  %loaded = load i32, i32* %p
  %sum = add i32 %called, %volatile
  %index = add i32 %sum, %loaded
  %cell = getelementptr i32, i32* %p, i32 %index
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %cell)
  ret void
}
