; Ties still round to even: 2.5 gives 2 and 3.5 gives 4.
; REQUIRES: lli
; RUN: llrw run -r examples/older_reader %s -o out.ll
; RUN: for word in noundef willreturn '!range' 'call double @llvm.roundeven'; do \
; RUN:   expect_lacks "$word" out.ll; done
; RUN: expect_status 24 lli out.ll
@ten = global i32 10

declare double @llvm.roundeven.f64(double)

define noundef i32 @nearest(double noundef %x) willreturn {
  %rounded = call double @llvm.roundeven.f64(double %x)
  %r = fptosi double %rounded to i32
  ret i32 %r
}

define i32 @main() {
  %a = call i32 @nearest(double noundef 2.5)
  %b = call i32 @nearest(double noundef 3.5)
  %base = load i32, i32* @ten, !range !0
  %tens = mul i32 %a, %base
  %r = add i32 %tens, %b
  ret i32 %r
}

!0 = !{i32 0, i32 11}
