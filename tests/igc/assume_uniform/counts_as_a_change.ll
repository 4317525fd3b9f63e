; IGC reports no change when it only deletes a hint. Here the file must be written all the same.
; RUN: cp %s %t.ll
; RUN: llrw run -r igc/assume_uniform -i %t.ll
; RUN: FileCheck %s <%t.ll

; CHECK:      {{^}}define void @f(
; CHECK-NEXT: ret void
define void @f(i32* %p) {
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %p)
  ret void
}

declare void @llvm.genx.GenISA.assume.uniform.p0i32(i32*)
