; A frozen value keeps its value.
; RUN: llrw run -r examples/remove_freeze %s -o out.ll
; RUN: expect_lacks "= freeze" out.ll
; RUN: expect_output "42" lli out.ll

@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(i8*, ...)

define i32 @main() {
  %a = freeze i32 40
  %r0 = add i32 %a, 2
  %format = getelementptr [4 x i8], [4 x i8]* @format, i64 0, i64 0
  call i32 (i8*, ...) @printf(i8* %format, i32 %r0)
  ret i32 0
}
