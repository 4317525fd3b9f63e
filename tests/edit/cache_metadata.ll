; Fault: a re-created load loses its cache control, or keeps metadata that is no longer true.
; Rewrite: bitcast(load i32 p) to float => load float p.
; Right: the new load keeps !lsc.cache.ctrl, !nontemporal, align 16 and the address space, and drops
;   !range (invalid on float). "Copy everything" and "copy nothing" are both wrong.
; RUN: llrw run -r %S/cache_metadata.llrw %s | FileCheck %s --implicit-check-not='!range'

; CHECK:      %val = load float, {{float addrspace\(1\)\*|ptr addrspace\(1\)}} %{{[0-9p]+}}, align 16,
; CHECK-SAME: !nontemporal ![[HINT:[0-9]+]], !lsc.cache.ctrl ![[CACHE:[0-9]+]]
; CHECK-NEXT: ret float %val
; CHECK-DAG:  ![[HINT]] = !{i32 1}
; CHECK-DAG:  ![[CACHE]] = !{i32 4}

define float @f(i32 addrspace(1)* %p) {
  %bits = load i32, i32 addrspace(1)* %p, align 16, !range !2, !nontemporal !1, !lsc.cache.ctrl !0
  %val = bitcast i32 %bits to float
  ret float %val
}
!0 = !{i32 4}
!1 = !{i32 1}
!2 = !{i32 0, i32 1065353217}
