; 0011 reverses to 1100, and (001, 110) to (100, 011).
; RUN: llrw run -r examples/widen_bitreverse %s -o out.ll
; RUN: expect_lacks "call i4" out.ll
; RUN: expect_output "12 4 3" lli out.ll

@format = constant [10 x i8] c"%d %d %d\0A\00"
declare i32 @printf(i8*, ...)

declare i4 @llvm.bitreverse.i4(i4)
declare <2 x i3> @llvm.bitreverse.v2i3(<2 x i3>)

define i32 @main() {
  %a = call i4 @llvm.bitreverse.i4(i4 3)
  %r0 = zext i4 %a to i32
  %v = call <2 x i3> @llvm.bitreverse.v2i3(<2 x i3> <i3 1, i3 -2>)
  %wide = zext <2 x i3> %v to <2 x i32>
  %r1 = extractelement <2 x i32> %wide, i32 0
  %r2 = extractelement <2 x i32> %wide, i32 1
  %format = getelementptr [10 x i8], [10 x i8]* @format, i64 0, i64 0
  call i32 (i8*, ...) @printf(i8* %format, i32 %r0, i32 %r1, i32 %r2)
  ret i32 0
}
