; 1 / sqrt(1 / 16) is 4.
; RUN: llrw run -r examples/fuse_rsqrt %s -o out.ll
; RUN: expect_lacks "fdiv afn" out.ll
; RUN: expect_output "4" lli out.ll

@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(i8*, ...)

declare double @llvm.sqrt.f64(double)
define double @__nv_rsqrt(double %x) {
  %root = call double @llvm.sqrt.f64(double %x)
  %r = fdiv double 1.0, %root
  ret double %r
}

define i32 @main() {
  %root = call afn double @llvm.sqrt.f64(double 0.0625)
  %r = fdiv afn double 1.0, %root
  %r0 = fptosi double %r to i32
  %format = getelementptr [4 x i8], [4 x i8]* @format, i64 0, i64 0
  call i32 (i8*, ...) @printf(i8* %format, i32 %r0)
  ret i32 0
}
