; Fault: fast-math flags of one matched instruction leak onto the replacement.
; Rewrite: fadd(fmul(a, b), c) => llvm.fma(a, b, c), allowed only if BOTH have `contract`.
; Right: @both becomes `call contract float @llvm.fma.f32` with no ninf (only the multiply promised it;
;   @both(1, 1, +inf) is +inf, not poison). @one is unchanged.
; RUN: llrw run -r %S/flags_fastmath.llrw %s | FileCheck %s

; CHECK:      @both(
; CHECK-NEXT: %s = call contract float @llvm.fma.f32(float %a, float %b, float %c)
; CHECK-NEXT: ret float %s
; CHECK:      @one(
; CHECK-NEXT: %m = fmul float %a, %b
; CHECK-NEXT: %s = fadd fast float %m, %c

define float @both(float %a, float %b, float %c) {
  %m = fmul ninf contract float %a, %b
  %s = fadd contract float %m, %c
  ret float %s
}
define float @one(float %a, float %b, float %c) {
  %m = fmul float %a, %b
  %s = fadd fast float %m, %c
  ret float %s
}
