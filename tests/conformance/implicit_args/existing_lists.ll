; Records that already hold a list, or other fields.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

declare i32 @__builtin_IB_get_work_dim()
declare i32 @__builtin_IB_get_global_size(i32)
declare i32 @__builtin_IB_get_local_id_y()

define spir_kernel void @out_of_order() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define spir_kernel void @complete() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define spir_kernel void @one_local_id() {
  call i32 @__builtin_IB_get_local_id_y()
  ret void
}

define spir_kernel void @empty_list() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define spir_func void @stays_empty() {
  ret void
}

define spir_kernel void @duplicates() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define spir_kernel void @shares_a() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define spir_kernel void @shares_b() {
  call i32 @__builtin_IB_get_global_size(i32 0)
  ret void
}

define spir_func void @shares_c() {
  ret void
}

define spir_kernel void @extra_fields(i32 addrspace(1)* %p) {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define spir_kernel void @other_fields() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

define spir_kernel void @fields_around_list() {
  call i32 @__builtin_IB_get_work_dim()
  ret void
}

!igc.functions = !{!10, !11, !12, !13, !14, !15, !16, !17, !18, !19, !20, !21}
!10 = !{void ()* @out_of_order, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !{i32 12}, !{i32 1}}}}
!11 = !{void ()* @complete, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !{i32 2}, !{i32 1}, !{i32 0}}}}
!12 = !{void ()* @one_local_id, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !{i32 8}}}}
!13 = !{void ()* @empty_list, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc"}}}
!14 = !{void ()* @stays_empty, !{!{!"function_type", i32 2}, !{!"implicit_arg_desc"}}}
!15 = !{void ()* @duplicates, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !{i32 12}, !{i32 12}}}}
!16 = !{void ()* @shares_a, !{!{!"function_type", i32 0}, !0}}
!17 = !{void ()* @shares_b, !{!{!"function_type", i32 0}, !0}}
!18 = !{void ()* @shares_c, !{!{!"function_type", i32 2}, !0}}
!19 = !{void (i32 addrspace(1)*)* @extra_fields, !{!{!"function_type", i32 0}, !{!"implicit_arg_desc", !1, !2}}}
!20 = !{void ()* @other_fields, !{!{!"function_type", i32 0}, !3, !4}}
!21 = !{void ()* @fields_around_list, !{!{!"function_type", i32 0}, !{!"arg_desc"}, !{!"implicit_arg_desc", !{i32 12}}, !3, !4}}
!0 = !{!"implicit_arg_desc", !{i32 12}}
!1 = !{i32 14, !{!"explicit_arg_num", i32 0}}
!2 = !{i32 17, !{!"explicit_arg_num", i32 0}, !{!"struct_arg_offset", i32 4}}
!3 = !{!"thread_group_size", i32 8, i32 4, i32 1}
!4 = !{!"sub_group_size", i32 16}
