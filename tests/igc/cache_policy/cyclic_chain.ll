; In unreachable code a chain may lead back to itself. It has no region, and the walk ends.
; RUN: llrw run -r igc/cache_policy --platform pvc %s | FileCheck %s

define void @k(i32 addrspace(23)* %sw) {
entry:
  ret void
orphan:
  %own = getelementptr i32, i32* %own, i64 1
  %a = getelementptr i32, i32* %b, i64 1
  %b = getelementptr i32, i32* %a, i64 1
  %tail = getelementptr i32, i32* %a, i64 1
; CHECK:      store i32 1, {{i32\*|ptr}} %own, align 4{{$}}
; CHECK-NEXT: store i32 2, {{i32\*|ptr}} %tail, align 4{{$}}
; CHECK-NEXT: store i32 3, {{.*}} !lsc.cache.ctrl
  store i32 1, i32* %own
  store i32 2, i32* %tail
  store i32 3, i32 addrspace(23)* %sw
  ret void
}

!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !{!"rtInfo", !{!"SWStackAddrspace", i32 23}, !{!"RayQueryAllocSizeInBytes", i32 1}}}
