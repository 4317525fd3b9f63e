; 90 ^ 112 is 42, and its complement -43, with no xor and no call left to compute them.
; RUN: llrw run -r examples/emulate_xor %s -o out.ll
; RUN: expect_lacks "= xor" out.ll
; RUN: expect_lacks "@emulated" out.ll
; RUN: expect_output "42 -43" lli out.ll

@format = constant [8 x i8] c"%d %ld\0A\00"
declare i32 @printf(i8*, ...)

define i32 @main(i32 %one) {
  %ninety = mul i32 %one, 90
  %a = xor i32 %ninety, 112
  %wide = zext i32 %a to i64
  %b = xor i64 %wide, -1
  %format = getelementptr [8 x i8], [8 x i8]* @format, i64 0, i64 0
  call i32 (i8*, ...) @printf(i8* %format, i32 %a, i64 %b)
  ret i32 0
}
