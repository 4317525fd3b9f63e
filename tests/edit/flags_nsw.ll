; Fault: a wrap flag is kept where the new code no longer earns it (or lost where it does).
; Rewrite: add(add(x, C1), C2) => add(x, C1+C2).
; Right: @wraps becomes `add i8 %v, -116` with NO nsw (100+40 overflows i8); @wraps(-50) is 90,
;   and with nsw kept it would be poison. @fits may keep nsw, but only if the rule asks and proves it.
;   @outer_only must not get nsw: the inner add may wrap.
; RUN: llrw run -r %S/flags_nsw.llrw %s | FileCheck %s

; CHECK:      @wraps(
; CHECK-NEXT: %b = add i8 %v, -116
; CHECK:      @fits(
; CHECK-NEXT: %b = add nsw i8 %v, 7
; CHECK:      @outer_only(
; CHECK-NEXT: %b = add i8 %v, 7

define i8 @wraps(i8 %v) {
  %a = add nsw i8 %v, 100
  %b = add nsw i8 %a, 40
  ret i8 %b
}
define i8 @fits(i8 %v) {
  %a = add nsw i8 %v, 3
  %b = add nsw i8 %a, 4
  ret i8 %b
}
define i8 @outer_only(i8 %v) {
  %a = add i8 %v, 3
  %b = add nsw i8 %a, 4
  ret i8 %b
}
