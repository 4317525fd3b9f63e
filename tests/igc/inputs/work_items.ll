; With no !IGCMetadata this reads as release 2.16.
declare i32 @__builtin_IB_get_group_id(i32)
declare i32 @__builtin_IB_get_global_offset(i32)
declare i32 @__builtin_IB_get_work_dim()
declare i32 @__builtin_IB_get_num_groups(i32)
declare i32 @__builtin_IB_get_global_size(i32)
declare i32 @__builtin_IB_get_local_size(i32)
declare i32 @__builtin_IB_get_local_id_x()
declare i32 @__builtin_IB_get_enqueued_local_size(i32)
declare i32 @__builtin_IB_get_stage_in_grid_origin(i32)
declare i32 @__builtin_IB_get_stage_in_grid_size(i32)
declare i8 addrspace(1)* @__builtin_IB_get_sync_buffer()
declare i8 addrspace(1)* @__builtin_IB_get_assert_buffer()
declare i32 @__builtin_IB_get_region_group_size(i32)
declare i32 @__builtin_IB_get_region_group_wg_count()
declare i8 addrspace(1)* @__builtin_IB_get_region_group_barrier_buffer()
declare void @stack() "visaStackCall"

; Called in the reverse of the order in which their ids are requested.
define void @everything() {
  call i8 addrspace(1)* @__builtin_IB_get_region_group_barrier_buffer()
  call i32 @__builtin_IB_get_region_group_wg_count()
  call i32 @__builtin_IB_get_region_group_size(i32 0)
  call i8 addrspace(1)* @__builtin_IB_get_assert_buffer()
  call i8 addrspace(1)* @__builtin_IB_get_sync_buffer()
  call i32 @__builtin_IB_get_stage_in_grid_size(i32 0)
  call i32 @__builtin_IB_get_stage_in_grid_origin(i32 0)
  call i32 @__builtin_IB_get_enqueued_local_size(i32 0)
  call i32 @__builtin_IB_get_local_id_x()
  call i32 @__builtin_IB_get_local_size(i32 0)
  call i32 @__builtin_IB_get_global_size(i32 0)
  call i32 @__builtin_IB_get_num_groups(i32 0)
  call i32 @__builtin_IB_get_work_dim()
  call i32 @__builtin_IB_get_global_offset(i32 0)
  call i32 @__builtin_IB_get_group_id(i32 0)
  ret void
}

define void @counts_groups() {
  call i32 @__builtin_IB_get_region_group_wg_count()
  ret void
}

define void @empty() {
  ret void
}

define void @stack_caller() {
  call i32 @__builtin_IB_get_global_offset(i32 0)
  call i32 @__builtin_IB_get_work_dim()
  call void @stack()
  ret void
}

define void @helper() {
  call i32 @__builtin_IB_get_work_dim()
  call i32 @__builtin_IB_get_global_offset(i32 0)
  call i32 @__builtin_IB_get_group_id(i32 0)
  ret void
}

define void @plain_helper() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

!igc.functions = !{!10, !11, !12, !13, !14, !15}
!0 = !{!{!"function_type", i32 0}}
!2 = !{!{!"function_type", i32 2}}
!10 = !{void ()* @everything, !0}
!11 = !{void ()* @counts_groups, !0}
!12 = !{void ()* @empty, !0}
!13 = !{void ()* @stack_caller, !0}
!14 = !{void ()* @helper, !2}
!15 = !{void ()* @plain_helper, !2}
