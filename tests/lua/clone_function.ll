; A script adds a parameter by cloning a function and redirecting its callers.
; RUN: llrw run -r %S/clone_function.lua %s -o out.ll && expect_status 42 lli out.ll
; RUN: FileCheck %s <out.ll
; CHECK-NOT: @scale(
; CHECK: define internal i32 @scale_by(i32 noundef %x, i32 %factor)

%struct.Pair = type { i32, i32 }
@pair = global %struct.Pair zeroinitializer

define internal i32 @scale(i32 noundef %x) {
  %r = mul i32 %x, 2
  ret i32 %r
}

define i32 @main() {
  %r = call i32 @scale(i32 6)
  ret i32 %r
}
