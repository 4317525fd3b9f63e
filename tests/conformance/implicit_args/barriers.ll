; Functions with and without a barrier, for divergent-barrier handling.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

declare i32 @__builtin_IB_get_global_size(i32)
declare i32 @__builtin_IB_get_local_size(i32)
declare i32 @__builtin_IB_get_local_id_x()
declare void @llvm.genx.GenISA.threadgroupbarrier()
declare void @__builtin_IB_thread_group_barrier()

define spir_kernel void @no_barrier() {
  ret void
}

define spir_kernel void @intrinsic() {
  call void @llvm.genx.GenISA.threadgroupbarrier()
  ret void
}

define spir_kernel void @builtin() {
  call void @__builtin_IB_thread_group_barrier()
  ret void
}

define spir_kernel void @between() {
  call i32 @__builtin_IB_get_local_id_x()
  call void @llvm.genx.GenISA.threadgroupbarrier()
  call i32 @__builtin_IB_get_global_size(i32 0)
  ret void
}

define spir_kernel void @uses_local_size() {
  call void @llvm.genx.GenISA.threadgroupbarrier()
  call i32 @__builtin_IB_get_local_size(i32 0)
  ret void
}

define spir_func void @helper() {
  call void @llvm.genx.GenISA.threadgroupbarrier()
  ret void
}

define spir_func void @helper_no_barrier() {
  ret void
}

define spir_kernel void @callable() {
  call void @llvm.genx.GenISA.threadgroupbarrier()
  ret void
}

!igc.functions = !{!10, !11, !12, !13, !14, !15, !16, !17}
!10 = !{void ()* @no_barrier, !0}
!11 = !{void ()* @intrinsic, !0}
!12 = !{void ()* @builtin, !0}
!13 = !{void ()* @between, !0}
!14 = !{void ()* @uses_local_size, !0}
!15 = !{void ()* @helper, !2}
!16 = !{void ()* @helper_no_barrier, !2}
!17 = !{void ()* @callable, !1}
!0 = !{!{!"function_type", i32 0}}
!1 = !{!{!"function_type", i32 1}}
!2 = !{!{!"function_type", i32 2}}
