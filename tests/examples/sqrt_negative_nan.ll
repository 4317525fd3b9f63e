; This sqrt ignores the sign. Prints sqrt(9), and whether sqrt(-9) and sqrt(-0) are NaN.
; RUN: llrw run -r examples/sqrt_negative_nan %s -o out.ll
; RUN: expect_output "3 1 0" lli out.ll

@format = constant [10 x i8] c"%d %d %d\0A\00"
declare i32 @printf(i8*, ...)

declare float @llvm.fabs.f32(float)
declare float @llvm.sqrt.f32(float)
define float @_Z4sqrtf(float %x) {
  %a = call float @llvm.fabs.f32(float %x)
  %r = call float @llvm.sqrt.f32(float %a)
  ret float %r
}

define i32 @main() {
  %a = call float @_Z4sqrtf(float 9.0)
  %r0 = fptosi float %a to i32
  %b = call float @_Z4sqrtf(float -9.0)
  %b_nan = fcmp uno float %b, %b
  %r1 = zext i1 %b_nan to i32
  %c = call float @_Z4sqrtf(float -0.0)
  %c_nan = fcmp uno float %c, %c
  %r2 = zext i1 %c_nan to i32
  %format = getelementptr [10 x i8], [10 x i8]* @format, i64 0, i64 0
  call i32 (i8*, ...) @printf(i8* %format, i32 %r0, i32 %r1, i32 %r2)
  ret i32 0
}
