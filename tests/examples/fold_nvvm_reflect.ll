; The program links only if the query is folded.
; RUN: llrw run -r examples/fold_nvvm_reflect \
; RUN:   --platform "$SOURCE_DIR/rules/examples/fold_nvvm_reflect_sm80.lua" %s -o out.ll
; RUN: expect_output "800" lli out.ll

@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(i8*, ...)

@key = constant [12 x i8] c"__CUDA_ARCH\00"
declare i32 @__nvvm_reflect(i8*)

define i32 @main() {
  %r0 = call i32 @__nvvm_reflect(i8* getelementptr ([12 x i8], [12 x i8]* @key, i64 0, i64 0))
  %format = getelementptr [4 x i8], [4 x i8]* @format, i64 0, i64 0
  call i32 (i8*, ...) @printf(i8* %format, i32 %r0)
  ret i32 0
}
