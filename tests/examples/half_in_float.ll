; In `half`, 2048 + 1 rounds back to 2048, so adding 1 three times to 2047 gives 2048. Its square
; root, 45.2548, rounds to 45.25. LLVM's folder runs the code, since not every processor has `half`.
; RUN: llrw run -r examples/half_in_float %s -o out.ll
; RUN: expect_lacks "fadd half" out.ll; expect_lacks "phi half" out.ll; expect_lacks "call half" out.ll
; RUN: opt -passes='loop-unroll,instsimplify,simplifycfg,instsimplify' -S out.ll | FileCheck %s
; CHECK: ret float 4.525000e+01

declare half @llvm.sqrt.f16(half)

define float @f() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi half [ 2047.0, %entry ], [ %sum, %loop ]
  %sum = fadd half %x, 1.0
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  %root = call half @llvm.sqrt.f16(half %sum)
  %r = fpext half %root to float
  ret float %r
}
