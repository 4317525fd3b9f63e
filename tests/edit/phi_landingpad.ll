; Fault: "insert after the value" lands among phis, before a landingpad, or after a terminator.
; Rewrite: after every i32 phi or invoke result v, insert call @seen(v).
; Right: the calls for %where and %extra go after the landingpad. The call for %b needs the edge
;   %again -> %join split (%b does not dominate %join), or a refusal with a reason.
; RUN: llrw run -r %S/phi_landingpad.llrw %s | FileCheck %s

; CHECK:      %a = invoke
; CHECK:      mid:
; CHECK-NEXT: call void @seen(i32 %a)
; CHECK:      %b = invoke
; CHECK-NEXT: to label %[[EDGE:[^ ]+]] unwind label %pad
; CHECK:      {{^}}[[EDGE]]:
; CHECK-NEXT: call void @seen(i32 %b)
; CHECK-NEXT: br label %join
; CHECK:      %out = phi i32 [ %a, %mid ], [ %b, %[[EDGE]] ]
; CHECK-NEXT: call void @seen(i32 %out)
; CHECK:      %e = landingpad
; CHECK-NEXT: cleanup
; CHECK-DAG:  call void @seen(i32 %where)
; CHECK-DAG:  call void @seen(i32 %extra)
; CHECK:      %sum = add

define i32 @f(i1 %c) personality i32 (...)* @pers {
start:
  %a = invoke i32 @work() to label %mid unwind label %pad
mid:
  br i1 %c, label %again, label %join
again:
  %b = invoke i32 @work() to label %join unwind label %pad
join:
  %out = phi i32 [ %a, %mid ], [ %b, %again ]
  ret i32 %out
pad:
  %where = phi i32 [ 1, %start ], [ 2, %again ]
  %extra = phi i32 [ 0, %start ], [ %a, %again ]
  %e = landingpad { i8*, i32 } cleanup
  %sum = add i32 %where, %extra
  ret i32 %sum
}
declare i32 @work()
declare void @seen(i32)
declare i32 @pers(...)
