; The record alone says what is an entry, and the order of calls is not the order of ids.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

declare i32 @__builtin_IB_get_group_id(i32)
declare i32 @__builtin_IB_get_local_thread_id()
declare i32 @__builtin_IB_get_global_offset(i32)
declare i32 @__builtin_IB_get_work_dim()
declare i32 @__builtin_IB_get_num_groups(i32)
declare i32 @__builtin_IB_get_global_size(i32)
declare i32 @__builtin_IB_get_local_size(i32)
declare i32 @__builtin_IB_get_local_id_x()
declare i32 @__builtin_IB_get_local_id_y()
declare i32 @__builtin_IB_get_local_id_z()
declare i32 @__builtin_IB_get_enqueued_local_size(i32)
declare i32 @__builtin_IB_get_stage_in_grid_origin(i32)
declare i32 @__builtin_IB_get_stage_in_grid_size(i32)
declare i8 addrspace(1)* @__builtin_IB_get_sync_buffer()
declare i8 addrspace(1)* @__builtin_IB_get_assert_buffer()
declare i32 @__builtin_IB_get_region_group_size(i32)
declare void @entry_without_body()
declare i32 @__builtin_IB_get_work_dim_x()
declare i32 @my__builtin_IB_get_work_dim()

define spir_kernel void @entry() {
  call i32 @__builtin_IB_get_region_group_size(i32 0)
  call i8 addrspace(1)* @__builtin_IB_get_assert_buffer()
  call i8 addrspace(1)* @__builtin_IB_get_sync_buffer()
  call i32 @__builtin_IB_get_stage_in_grid_size(i32 0)
  call i32 @__builtin_IB_get_stage_in_grid_origin(i32 0)
  call i32 @__builtin_IB_get_enqueued_local_size(i32 0)
  call i32 @__builtin_IB_get_local_id_z()
  call i32 @__builtin_IB_get_local_id_y()
  call i32 @__builtin_IB_get_local_id_x()
  call i32 @__builtin_IB_get_local_size(i32 0)
  call i32 @__builtin_IB_get_global_size(i32 0)
  call i32 @__builtin_IB_get_num_groups(i32 0)
  call i32 @__builtin_IB_get_work_dim()
  call i32 @__builtin_IB_get_global_offset(i32 0)
  call i32 @__builtin_IB_get_local_thread_id()
  call i32 @__builtin_IB_get_group_id(i32 0)
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define spir_kernel void @callable() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define spir_func void @helper() {
  call i32 @__builtin_IB_get_region_group_size(i32 0)
  call i8 addrspace(1)* @__builtin_IB_get_assert_buffer()
  call i8 addrspace(1)* @__builtin_IB_get_sync_buffer()
  call i32 @__builtin_IB_get_stage_in_grid_size(i32 0)
  call i32 @__builtin_IB_get_stage_in_grid_origin(i32 0)
  call i32 @__builtin_IB_get_enqueued_local_size(i32 0)
  call i32 @__builtin_IB_get_local_id_z()
  call i32 @__builtin_IB_get_local_id_y()
  call i32 @__builtin_IB_get_local_id_x()
  call i32 @__builtin_IB_get_local_size(i32 0)
  call i32 @__builtin_IB_get_global_size(i32 0)
  call i32 @__builtin_IB_get_num_groups(i32 0)
  call i32 @__builtin_IB_get_work_dim()
  call i32 @__builtin_IB_get_global_offset(i32 0)
  call i32 @__builtin_IB_get_local_thread_id()
  call i32 @__builtin_IB_get_group_id(i32 0)
  ret void
}

define spir_kernel void @empty_entry() {
  ret void
}

define spir_func void @entry_by_record() {
  ret void
}

define spir_kernel void @helper_by_record() {
  ret void
}

; Nothing comes up from a callee.
define spir_kernel void @caller() {
  call spir_func void @helper()
  ret void
}

define spir_kernel void @lookalikes() {
  call i32 @__builtin_IB_get_work_dim_x()
  call i32 @my__builtin_IB_get_work_dim()
  ret void
}

define spir_kernel void @unreached() {
  ret void
dead:
  call i32 @__builtin_IB_get_num_groups(i32 0)
  ret void
}

!igc.functions = !{!10, !11, !12, !13, !14, !15, !16, !17, !18, !19}
!10 = !{void ()* @unreached, !0}
!11 = !{void ()* @entry, !0}
!12 = !{void ()* @callable, !1}
!13 = !{void ()* @helper, !2}
!14 = !{void ()* @empty_entry, !0}
!15 = !{void ()* @entry_by_record, !0}
!16 = !{void ()* @helper_by_record, !2}
!17 = !{void ()* @caller, !0}
!18 = !{void ()* @lookalikes, !0}
!19 = !{void ()* @entry_without_body, !0}
!0 = !{!{!"function_type", i32 0}}
!1 = !{!{!"function_type", i32 1}}
!2 = !{!{!"function_type", i32 2}}
