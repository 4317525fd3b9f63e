; No library defines the marker, so the program links only once its call is gone.
; REQUIRES: lli
; RUN: llrw run -r examples/strip_markers %s -o out.ll
; RUN: expect_lacks '!marker.stages' out.ll
; RUN: expect_status 42 lli out.ll
declare void @marker.value(i32)

define i32 @main() {
  %r = mul i32 6, 7
  call void @marker.value(i32 %r)
  ret i32 %r
}

!marker.stages = !{!0}
!0 = !{i32 1}
