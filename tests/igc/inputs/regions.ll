; A load and a store in RTAsyncStack, RTSyncStack, SWHotZone, SWStack and no region, in that order.
define void @k(i32 addrspace(21)* %async, i32 addrspace(24)* %sync, i32 addrspace(22)* %hot, i32 addrspace(23)* %sw, i32 addrspace(1)* %global) {
  %async.v = load i32, i32 addrspace(21)* %async
  store i32 %async.v, i32 addrspace(21)* %async
  %sync.v = load i32, i32 addrspace(24)* %sync
  store i32 %sync.v, i32 addrspace(24)* %sync
  %hot.v = load i32, i32 addrspace(22)* %hot
  store i32 %hot.v, i32 addrspace(22)* %hot
  %sw.v = load i32, i32 addrspace(23)* %sw
  store i32 %sw.v, i32 addrspace(23)* %sw
  %global.v = load i32, i32 addrspace(1)* %global
  store i32 %global.v, i32 addrspace(1)* %global
  ret void
}

!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"rtInfo", !2, !3, !4, !5, !6}
!2 = !{!"RTAsyncStackAddrspace", i32 21}
!3 = !{!"SWHotZoneAddrspace", i32 22}
!4 = !{!"SWStackAddrspace", i32 23}
!5 = !{!"RTSyncStackAddrspace", i32 24}
!6 = !{!"RayQueryAllocSizeInBytes", i32 64}
