; Fault: rules that undo each other, or a rule that matches its own output.
; Rewrite A (@cycle): mul(x, 2) => shl(x, 1); shl(x, 1) => add(x, x); add(x, x) => mul(x, 2).
; Rewrite B (@grows): udiv(x, y) => udiv(x, select(y == 0, 1, y)). It never repeats a state.
; Right: run to a fixed point, each stops with a failing exit status that names the rules, and writes
;   no half-rewritten output. Run in a single sweep, B leaves exactly one select.
; RUN: expect_error 'never settle in @cycle' llrw run -r %S/never_ends_cycle.llrw %s -o out.ll
; RUN: for rule in to_shift to_sum to_product; do expect_contains "$rule" stderr; done
; RUN: expect_error 'never settle in @grows' llrw run -r %S/never_ends_grows.llrw %s -o out.ll
; RUN: expect_contains guard_divisor stderr
; RUN: test ! -e out.ll
; RUN: { cat %S/never_ends_grows.llrw; echo 'steps { once guard_divisor }'; } >once.llrw
; RUN: llrw run -r once.llrw %s | FileCheck %s

; CHECK:      @grows(
; CHECK-NEXT: %1 = icmp eq i16 %by, 0
; CHECK-NEXT: %2 = select i1 %1, i16 1, i16 %by
; CHECK-NEXT: %q = udiv i16 %n, %2

define i16 @cycle(i16 %n) {
  %d = mul i16 %n, 2
  ret i16 %d
}
define i16 @grows(i16 %n, i16 %by) {
  %q = udiv i16 %n, %by
  ret i16 %q
}
