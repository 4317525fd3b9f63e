; One function for each builtin. All share one node of fields, which must not be edited in place.
; The last two builtins belong to later releases.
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

define spir_func void @group_id() {
  call i32 @__builtin_IB_get_group_id(i32 0)
  ret void
}

define spir_func void @local_thread_id() {
  call i32 @__builtin_IB_get_local_thread_id()
  ret void
}

define spir_func void @global_offset() {
  call i32 @__builtin_IB_get_global_offset(i32 0)
  ret void
}

define spir_func void @work_dim() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define spir_func void @num_groups() {
  call i32 @__builtin_IB_get_num_groups(i32 0)
  ret void
}

define spir_func void @global_size() {
  call i32 @__builtin_IB_get_global_size(i32 0)
  ret void
}

define spir_func void @local_size() {
  call i32 @__builtin_IB_get_local_size(i32 0)
  ret void
}

define spir_func void @local_id_x() {
  call i32 @__builtin_IB_get_local_id_x()
  ret void
}

define spir_func void @local_id_y() {
  call i32 @__builtin_IB_get_local_id_y()
  ret void
}

define spir_func void @local_id_z() {
  call i32 @__builtin_IB_get_local_id_z()
  ret void
}

define spir_func void @enqueued_local_size() {
  call i32 @__builtin_IB_get_enqueued_local_size(i32 0)
  ret void
}

define spir_func void @stage_in_grid_origin() {
  call i32 @__builtin_IB_get_stage_in_grid_origin(i32 0)
  ret void
}

define spir_func void @stage_in_grid_size() {
  call i32 @__builtin_IB_get_stage_in_grid_size(i32 0)
  ret void
}

define spir_func void @sync_buffer() {
  call i8 addrspace(1)* @__builtin_IB_get_sync_buffer()
  ret void
}

define spir_func void @assert_buffer() {
  call i8 addrspace(1)* @__builtin_IB_get_assert_buffer()
  ret void
}

define spir_func void @region_group_size() {
  call i32 @__builtin_IB_get_region_group_size(i32 0)
  ret void
}

define spir_func void @none() {
  ret void
}

!igc.functions = !{!10, !11, !12, !13, !14, !15, !16, !17, !18, !19, !20, !21, !22, !23, !24, !25, !26}
!10 = !{void ()* @group_id, !2}
!11 = !{void ()* @local_thread_id, !2}
!12 = !{void ()* @global_offset, !2}
!13 = !{void ()* @work_dim, !2}
!14 = !{void ()* @num_groups, !2}
!15 = !{void ()* @global_size, !2}
!16 = !{void ()* @local_size, !2}
!17 = !{void ()* @local_id_x, !2}
!18 = !{void ()* @local_id_y, !2}
!19 = !{void ()* @local_id_z, !2}
!20 = !{void ()* @enqueued_local_size, !2}
!21 = !{void ()* @stage_in_grid_origin, !2}
!22 = !{void ()* @stage_in_grid_size, !2}
!23 = !{void ()* @sync_buffer, !2}
!24 = !{void ()* @assert_buffer, !2}
!25 = !{void ()* @region_group_size, !2}
!26 = !{void ()* @none, !2}
!2 = !{!{!"function_type", i32 2}}
