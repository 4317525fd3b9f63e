; A defined function without a record crashes IGC. Here it gets a warning, and the rest their lists.
; RUN: llrw run -r igc/implicit_args --platform skl %s -o %t.ll 2>%t.err
; RUN: FileCheck %s --check-prefix=WARNING --implicit-check-not=only_declared <%t.err
; RUN: inline-metadata <%t.ll | FileCheck %s

; WARNING: warning: {{.*}}forgotten

declare i32 @__builtin_IB_get_work_dim()
declare void @only_declared()

define void @forgotten() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define void @recorded() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

; The record had no list yet; IGC would write this one without its label.
; CHECK:      !igc.functions[0] = {{.*}} @recorded, !{!{!"function_type", i32 0},
; CHECK-SAME: !{!"implicit_arg_desc", !{i32 0}, !{i32 1}, !{i32 3}}}}
; CHECK-NOT:  !igc.functions
!igc.functions = !{!0}
!0 = !{void ()* @recorded, !{!{!"function_type", i32 0}}}
