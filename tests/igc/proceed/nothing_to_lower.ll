; Without a call there is no change, not even a new declaration.
; RUN: llrw run -r igc/proceed %s -o %t.ll
; RUN: opt -S %s -o %t.expected.ll
; RUN: expect_same_ir %t.expected.ll %t.ll
; REQUIRES: opt

declare i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32)

define i32 @identity(i32 %x) {
  ret i32 %x
}
