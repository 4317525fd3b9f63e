; Sums 1 to 4 through a slot that the loop allocates.
; REQUIRES: lli
; RUN: llrw run -r examples/hoist_allocas %s -o out.ll
; RUN: FileCheck %s <out.ll
; RUN: expect_status 10 lli out.ll
; CHECK: entry:
; CHECK-NEXT: %slot = alloca
define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %slot = alloca i32
  store i32 %i, i32* %slot
  %term = load i32, i32* %slot
  %total = add i32 %sum, %term
  %next = add i32 %i, 1
  %more = icmp ule i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret i32 %total
}
