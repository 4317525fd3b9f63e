; Stack calls and indirect calls, which cost an entry the argument buffer on older platforms.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

declare i32 @__builtin_IB_get_work_dim()
declare i32 @__builtin_IB_get_local_size(i32)
declare i32 @__builtin_IB_get_local_id_z()
declare spir_func void @external_stack() "visaStackCall"
declare spir_func void @external()

define spir_func void @stack() "visaStackCall" {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define spir_func void @middle() {
  call spir_func void @stack()
  ret void
}

define spir_func void @helper_indirect(void ()* %f) {
  call void %f()
  ret void
}

define spir_kernel void @calls_stack() {
  call spir_func void @stack()
  ret void
}

define spir_kernel void @calls_external_stack() {
  call spir_func void @external_stack()
  ret void
}

define spir_kernel void @calls_stack_and_builtins() {
  call i32 @__builtin_IB_get_local_id_z()
  call i32 @__builtin_IB_get_work_dim()
  call spir_func void @stack()
  call i32 @__builtin_IB_get_local_size(i32 0)
  ret void
}

define spir_kernel void @calls_indirect(void ()* %f) {
  call void %f()
  ret void
}

define spir_kernel void @calls_through_cast() {
  call spir_func void bitcast (void ()* @external to void (i32)*)(i32 0)
  ret void
}

define spir_kernel void @calls_stack_through_cast() {
  call spir_func void bitcast (void ()* @stack to void (i32)*)(i32 0)
  ret void
}

define spir_kernel void @calls_constant() {
  call spir_func void inttoptr (i64 8 to void ()*)()
  ret void
}

define spir_kernel void @calls_cast_instruction() {
  %f = bitcast void ()* @external to void (i32)*
  call spir_func void %f(i32 0)
  ret void
}

define spir_kernel void @calls_middle() {
  call spir_func void @middle()
  ret void
}

define spir_kernel void @attribute_on_call() {
  call spir_func void @external() "visaStackCall"
  ret void
}

define spir_kernel void @attribute_on_self() "visaStackCall" {
  ret void
}

define spir_kernel void @inline_asm() {
  call void asm sideeffect "nop", ""()
  ret void
}

; A stack-call function is no trigger, whatever its name.
declare i32 @__builtin_IB_get_num_groups(i32) "visaStackCall"
define spir_kernel void @calls_stack_builtin() {
  call i32 @__builtin_IB_get_num_groups(i32 0)
  ret void
}

!igc.functions = !{!10, !11, !12, !13, !14, !15, !16, !17, !18, !19, !20, !21, !22, !23, !24, !25}
!10 = !{void ()* @stack, !2}
!11 = !{void ()* @middle, !2}
!12 = !{void (void ()*)* @helper_indirect, !2}
!13 = !{void (void ()*)* @calls_indirect, !0}
!14 = !{void ()* @calls_stack, !0}
!15 = !{void ()* @calls_external_stack, !0}
!16 = !{void ()* @calls_stack_and_builtins, !0}
!17 = !{void ()* @calls_through_cast, !0}
!18 = !{void ()* @calls_middle, !0}
!19 = !{void ()* @attribute_on_call, !0}
!20 = !{void ()* @attribute_on_self, !0}
!21 = !{void ()* @inline_asm, !0}
!22 = !{void ()* @calls_stack_builtin, !0}
!23 = !{void ()* @calls_stack_through_cast, !0}
!24 = !{void ()* @calls_constant, !0}
!25 = !{void ()* @calls_cast_instruction, !0}
!0 = !{!{!"function_type", i32 0}}
!2 = !{!{!"function_type", i32 2}}
