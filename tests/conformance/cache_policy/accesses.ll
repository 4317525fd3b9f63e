; Which instructions count as an access, and what becomes of the metadata they already have.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

declare void @llvm.memset.p23i8.i64(i8 addrspace(23)*, i8, i64, i1)
declare void @use(i32 addrspace(23)*)

define spir_kernel void @k(i32 addrspace(23)* %sw, i32 addrspace(1)* %g) {
  %volatile = load volatile i32, i32 addrspace(23)* %sw
  store volatile i32 0, i32 addrspace(23)* %sw
  %atomic = load atomic i32, i32 addrspace(23)* %sw acquire, align 4
  store atomic i32 0, i32 addrspace(23)* %sw seq_cst, align 4
  %wide = bitcast i32 addrspace(23)* %sw to <4 x float> addrspace(23)*
  %vector = load <4 x float>, <4 x float> addrspace(23)* %wide
  store <4 x float> %vector, <4 x float> addrspace(23)* %wide

  ; Earlier tags are replaced inside a region and kept outside one. Other attachments stay.
  %tagged = load i32, i32 addrspace(23)* %sw, !lsc.cache.ctrl !20, !enable.vmask !20, !invariant.load !{}
  store i32 0, i32 addrspace(23)* %sw, !lsc.cache.ctrl !20, !enable.vmask !20, !nontemporal !20
  %outside = load i32, i32 addrspace(1)* %g, !lsc.cache.ctrl !20
  store i32 0, i32 addrspace(1)* %g, !lsc.cache.ctrl !20, !enable.vmask !20

  ; These touch the region too, but are neither loads nor stores.
  %rmw = atomicrmw add i32 addrspace(23)* %sw, i32 1 seq_cst
  %swap = cmpxchg i32 addrspace(23)* %sw, i32 0, i32 1 seq_cst seq_cst
  %bytes = bitcast i32 addrspace(23)* %sw to i8 addrspace(23)*
  call void @llvm.memset.p23i8.i64(i8 addrspace(23)* %bytes, i8 0, i64 4, i1 false)
  call void @use(i32 addrspace(23)* %sw)
  ret void

unreached:
  store i32 1, i32 addrspace(23)* %sw
  ret void
}

!20 = !{i32 1}

!igc.functions = !{!10}
!10 = !{void (i32 addrspace(23)*, i32 addrspace(1)*)* @k, !{!{!"function_type", i32 0}}}
!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"rtInfo", !2, !3}
!2 = !{!"SWStackAddrspace", i32 23}
!3 = !{!"RayQueryAllocSizeInBytes", i32 64}
