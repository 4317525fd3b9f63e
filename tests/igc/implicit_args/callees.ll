; What counts as a call of a builtin, and as an indirect call. Nothing comes up from a callee.
; RUN: llrw run -r igc/implicit_args --platform skl -D igc=2.16 %s | list-implicit-args | \
; RUN:   FileCheck %s --match-full-lines

declare i32 @__builtin_IB_get_work_dim()
declare i32 @__builtin_IB_get_num_groups(i32) "visaStackCall"

; CHECK: indirect: 0 1 60 8 9 10
define void @indirect(void ()* %f) {
  call void %f()
  ret void
}

; CHECK-NEXT: inline_asm: 0 1
define void @inline_asm() {
  call void asm sideeffect "nop", ""()
  ret void
}

; IGC misses this builtin. A cast of its address does not make the call indirect.
; CHECK-NEXT: through_cast: 0 1 3
define void @through_cast() {
  call i16 bitcast (i32 ()* @__builtin_IB_get_work_dim to i16 ()*)()
  ret void
}

; CHECK-NEXT: stack_call_builtin: 0 1 60 8 9 10
define void @stack_call_builtin() {
  call i32 @__builtin_IB_get_num_groups(i32 0)
  ret void
}

; CHECK-NEXT: caller: 0 1
define void @caller() {
  call void @callee(void ()* null)
  ret void
}

; CHECK-NEXT: callee: 3
define void @callee(void ()* %f) {
  call void %f()
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

!igc.functions = !{!1, !2, !3, !4, !5, !6}
!0 = !{!{!"function_type", i32 0}}
!1 = !{void (void ()*)* @indirect, !0}
!2 = !{void ()* @inline_asm, !0}
!3 = !{void ()* @through_cast, !0}
!4 = !{void ()* @stack_call_builtin, !0}
!5 = !{void ()* @caller, !0}
!6 = !{void (void ()*)* @callee, !{!{!"function_type", i32 2}}}
