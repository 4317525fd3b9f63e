; Each region by its address space, and two address spaces that are no region.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(i32 addrspace(21)* %async, i32 addrspace(22)* %hot, i32 addrspace(23)* %sw, i32 addrspace(24)* %sync, i32 addrspace(1)* %global, i32* %private) {
  %async.v = load i32, i32 addrspace(21)* %async
  store i32 %async.v, i32 addrspace(21)* %async
  %hot.v = load i32, i32 addrspace(22)* %hot
  store i32 %hot.v, i32 addrspace(22)* %hot
  %sw.v = load i32, i32 addrspace(23)* %sw
  store i32 %sw.v, i32 addrspace(23)* %sw
  %sync.v = load i32, i32 addrspace(24)* %sync
  store i32 %sync.v, i32 addrspace(24)* %sync
  %global.v = load i32, i32 addrspace(1)* %global
  store i32 %global.v, i32 addrspace(1)* %global
  %private.v = load i32, i32* %private
  store i32 %private.v, i32* %private
  ret void
}

!igc.functions = !{!10}
!10 = !{void (i32 addrspace(21)*, i32 addrspace(22)*, i32 addrspace(23)*, i32 addrspace(24)*, i32 addrspace(1)*, i32*)* @k, !{!{!"function_type", i32 0}}}
!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"rtInfo", !2, !3, !4, !5, !6}
!2 = !{!"RTAsyncStackAddrspace", i32 21}
!3 = !{!"SWHotZoneAddrspace", i32 22}
!4 = !{!"SWStackAddrspace", i32 23}
!5 = !{!"RTSyncStackAddrspace", i32 24}
!6 = !{!"RayQueryAllocSizeInBytes", i32 64}
