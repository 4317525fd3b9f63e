; Fault: in unreachable code a value may be its own operand, so matching or cast-stripping never ends.
; Rewrite: or(x, 0) => x; and "walk through casts to the alloca" from assume.uniform.
; Right: it ends. %live is replaced by %n. %own is never replaced by itself, and the walk
;   %p -> %q -> %p gives up. The hint in the unreachable block is still erased.
; RUN: llrw run -r %S/or_zero.llrw -r igc/assume_uniform %s | FileCheck %s

; CHECK:      start:
; CHECK-NEXT: ret i32 %n
; CHECK:      orphan:
; CHECK-NEXT: %own = or i32 %own, 0
; CHECK-NOT:  call
; CHECK:      ret i32 %own
define i32 @f(i32 %n) {
start:
  %live = or i32 %n, 0
  ret i32 %live
orphan:
  %own = or i32 %own, 0
  %p = bitcast float* %q to i32*
  %q = bitcast i32* %p to float*
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %p)
  ret i32 %own
}
declare void @llvm.genx.GenISA.assume.uniform.p0i32(i32*)
