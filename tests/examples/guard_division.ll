; A division that would trap divides by 1, and the others keep their results.
; RUN: llrw run -r examples/guard_division %s -o out.ll
; RUN: expect_output "7 -2147483648 -7 -1073741824 0 -3 7 3 0" lli out.ll

@format = constant [28 x i8] c"%d %d %d %d %d %d %d %d %d\0A\00"
declare i32 @printf(i8*, ...)

define i32 @sdiv(i32 %x, i32 %y) {
  %r = sdiv i32 %x, %y
  ret i32 %r
}

define i32 @srem(i32 %x, i32 %y) {
  %r = srem i32 %x, %y
  ret i32 %r
}

define i32 @udiv(i32 %x, i32 %y) {
  %r = udiv i32 %x, %y
  ret i32 %r
}

define i32 @urem(i32 %x, i32 %y) {
  %r = urem i32 %x, %y
  ret i32 %r
}

define i32 @main() {
  %r0 = call i32 @sdiv(i32 7, i32 0)
  %r1 = call i32 @sdiv(i32 -2147483648, i32 -1)
  %r2 = call i32 @sdiv(i32 7, i32 -1)
  %r3 = call i32 @sdiv(i32 -2147483648, i32 2)
  %r4 = call i32 @srem(i32 -2147483648, i32 -1)
  %r5 = call i32 @srem(i32 -7, i32 4)
  %r6 = call i32 @udiv(i32 7, i32 0)
  %r7 = call i32 @udiv(i32 7, i32 2)
  %r8 = call i32 @urem(i32 7, i32 0)
  %format = getelementptr [28 x i8], [28 x i8]* @format, i64 0, i64 0
  call i32 (i8*, ...) @printf(i8* %format, i32 %r0, i32 %r1, i32 %r2, i32 %r3, i32 %r4, i32 %r5, i32 %r6, i32 %r7, i32 %r8)
  ret i32 0
}
