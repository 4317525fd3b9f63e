; The largest value wins from each of the three places.
; RUN: llrw run -r examples/fuse_min_max3 %s -o out.ll
; RUN: expect_lacks "call i32 @llvm.smax" out.ll
; RUN: expect_output "9 8 7" lli out.ll

@format = constant [10 x i8] c"%d %d %d\0A\00"
declare i32 @printf(i8*, ...)

declare i32 @llvm.smax.i32(i32, i32)
define i32 @smax3.i32(i32 %a, i32 %b, i32 %c) {
  %a_wins = icmp sgt i32 %a, %b
  %ab = select i1 %a_wins, i32 %a, i32 %b
  %c_wins = icmp sgt i32 %c, %ab
  %r = select i1 %c_wins, i32 %c, i32 %ab
  ret i32 %r
}

define i32 @main() {
  %m0 = call i32 @llvm.smax.i32(i32 9, i32 -1)
  %r0 = call i32 @llvm.smax.i32(i32 %m0, i32 2)
  %m1 = call i32 @llvm.smax.i32(i32 1, i32 8)
  %r1 = call i32 @llvm.smax.i32(i32 %m1, i32 -2)
  %m2 = call i32 @llvm.smax.i32(i32 -1, i32 2)
  %r2 = call i32 @llvm.smax.i32(i32 %m2, i32 7)
  %format = getelementptr [10 x i8], [10 x i8]* @format, i64 0, i64 0
  call i32 (i8*, ...) @printf(i8* %format, i32 %r0, i32 %r1, i32 %r2)
  ret i32 0
}
