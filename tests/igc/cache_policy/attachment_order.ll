; As in IGC, a store that is the first access prints !enable.vmask first.
; RUN: llrw run -r igc/cache_policy --platform dg2 -D shader=raytracing %s | FileCheck %s

; CHECK: store {{.*}} !enable.vmask {{.*}} !lsc.cache.ctrl
define i32 @f(i32 addrspace(23)* %stack) {
  store i32 0, i32 addrspace(23)* %stack
  ret i32 0
}
!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !{!"rtInfo", !{!"SWStackAddrspace", i32 23}}}
