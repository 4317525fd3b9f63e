; Only the vector overloads have bodies: max((1, 9), 5) and clamp((1, 9), 2, 7).
; RUN: llrw run -r examples/splat_builtin_arguments %s -o out.ll
; RUN: expect_output "5 9 2 7" lli out.ll

@format = constant [13 x i8] c"%d %d %d %d\0A\00"
declare i32 @printf(i8*, ...)

declare <2 x i32> @_Z3maxDv2_ii(<2 x i32>, i32)
declare <2 x i32> @_Z5clampDv2_iii(<2 x i32>, i32, i32)

define <2 x i32> @_Z3maxDv2_iS_(<2 x i32> %a, <2 x i32> %b) {
  %c = icmp sgt <2 x i32> %a, %b
  %r = select <2 x i1> %c, <2 x i32> %a, <2 x i32> %b
  ret <2 x i32> %r
}

define <2 x i32> @_Z5clampDv2_iS_S_(<2 x i32> %x, <2 x i32> %low, <2 x i32> %high) {
  %a = call <2 x i32> @_Z3maxDv2_iS_(<2 x i32> %x, <2 x i32> %low)
  %c = icmp slt <2 x i32> %a, %high
  %r = select <2 x i1> %c, <2 x i32> %a, <2 x i32> %high
  ret <2 x i32> %r
}

define i32 @main() {
  %m = call <2 x i32> @_Z3maxDv2_ii(<2 x i32> <i32 1, i32 9>, i32 5)
  %c = call <2 x i32> @_Z5clampDv2_iii(<2 x i32> <i32 1, i32 9>, i32 2, i32 7)
  %r0 = extractelement <2 x i32> %m, i32 0
  %r1 = extractelement <2 x i32> %m, i32 1
  %r2 = extractelement <2 x i32> %c, i32 0
  %r3 = extractelement <2 x i32> %c, i32 1
  %format = getelementptr [13 x i8], [13 x i8]* @format, i64 0, i64 0
  call i32 (i8*, ...) @printf(i8* %format, i32 %r0, i32 %r1, i32 %r2, i32 %r3)
  ret i32 0
}
