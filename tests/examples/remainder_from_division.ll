; -7 = -2 * 3 - 1, and 7 = 2 * 3 + 1.
; RUN: llrw run -r examples/remainder_from_division %s -o out.ll
; RUN: expect_lacks "rem i32" out.ll
; RUN: expect_output "-2 -1 2 1" lli out.ll

@format = constant [13 x i8] c"%d %d %d %d\0A\00"
declare i32 @printf(i8*, ...)

define void @show(i32 %negative, i32 %positive, i32 %divisor) {
  %sq = sdiv i32 %negative, %divisor
  %sr = srem i32 %negative, %divisor
  %ur = urem i32 %positive, %divisor
  %uq = udiv i32 %positive, %divisor
  %format = getelementptr [13 x i8], [13 x i8]* @format, i64 0, i64 0
  call i32 (i8*, ...) @printf(i8* %format, i32 %sq, i32 %sr, i32 %uq, i32 %ur)
  ret void
}

define i32 @main() {
  call void @show(i32 -7, i32 7, i32 3)
  ret i32 0
}
