; From 1.0.17537 a switch follows its condition, and smax its arguments.
; RUN: llrw run -r igc/uniform_allocas --platform dg2 -D igc=1.0.12504 %s | FileCheck --check-prefix=NONE %s
; RUN: llrw run -r igc/all --platform dg2 -D igc=1.0.17537 %s | FileCheck %s
; RUN: llrw run -r igc/uniform_allocas --platform skl %s | FileCheck %s
; RUN: llrw run -r igc/uniform_allocas --platform skl -D revision=1 %s | FileCheck --check-prefix=NONE %s
; RUN: expect_error 'need a platform' llrw run -r igc/uniform_allocas %s

; CHECK: %in_case = alloca i32, align 4, !uniform
; CHECK: %largest = alloca i32, align 4, !uniform
; NONE-NOT: !uniform
define void @k(i32 %n) {
  %in_case = alloca i32
  %largest = alloca i32
  %m = call i32 @llvm.smax.i32(i32 %n, i32 1)
  store i32 %m, i32* %largest
  switch i32 %n, label %end [ i32 1, label %one ]
one:
  store i32 1, i32* %in_case
  br label %end
end:
  ret void
}
declare i32 @llvm.smax.i32(i32, i32)

!igc.functions = !{!0}
!0 = !{void (i32)* @k, !{!{!"function_type", i32 0}}}
