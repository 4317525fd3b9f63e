; Fault: code lands between a musttail call and its ret, or the callee's signature changes.
; Rewrite A: insert call @leave() before every ret. Rewrite B: call @step(x) => call @step2(x, 0).
; Right: A puts @leave() BEFORE the musttail call, or refuses with a reason. B refuses in @pinned
;   (the prototypes would differ) and fires in @free. Never invalid IR, never a silently lost musttail.
; RUN: llrw run -r %S/musttail.llrw %s 2>stderr | FileCheck %s
; RUN: expect_contains 'same prototype' stderr

; CHECK:      @pinned(
; CHECK-NEXT: call void @leave()
; CHECK-NEXT: %n = musttail call i64 @step(i64 %s)
; CHECK-NEXT: ret i64 %n
; CHECK:      @free(
; CHECK-NEXT: %n = call i64 @step2(i64 %s, i32 0)
; CHECK-NEXT: call void @leave()
; CHECK-NEXT: ret i64 %n

define i64 @pinned(i64 %s) {
  %n = musttail call i64 @step(i64 %s)
  ret i64 %n
}
define i64 @free(i64 %s) {
  %n = call i64 @step(i64 %s)
  ret i64 %n
}
declare i64 @step(i64)
declare i64 @step2(i64, i32)
declare void @leave()
