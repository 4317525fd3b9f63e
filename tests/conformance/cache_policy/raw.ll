; The four raw intrinsics, in each region and outside all of them.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

declare i32 @llvm.genx.GenISA.ldraw.indexed.i32.p21i32(i32 addrspace(21)*, i32, i32, i1)
declare <2 x i32> @llvm.genx.GenISA.ldrawvector.indexed.v2i32.p21i32(i32 addrspace(21)*, i32, i32, i1)
declare void @llvm.genx.GenISA.storeraw.indexed.p21i32.i32(i32 addrspace(21)*, i32, i32, i32, i1)
declare void @llvm.genx.GenISA.storerawvector.indexed.p21i32.v2i32(i32 addrspace(21)*, i32, <2 x i32>, i32, i1)
declare i32 @llvm.genx.GenISA.ldraw.indexed.i32.p22i32(i32 addrspace(22)*, i32, i32, i1)
declare <2 x i32> @llvm.genx.GenISA.ldrawvector.indexed.v2i32.p22i32(i32 addrspace(22)*, i32, i32, i1)
declare void @llvm.genx.GenISA.storeraw.indexed.p22i32.i32(i32 addrspace(22)*, i32, i32, i32, i1)
declare void @llvm.genx.GenISA.storerawvector.indexed.p22i32.v2i32(i32 addrspace(22)*, i32, <2 x i32>, i32, i1)
declare i32 @llvm.genx.GenISA.ldraw.indexed.i32.p23i32(i32 addrspace(23)*, i32, i32, i1)
declare <2 x i32> @llvm.genx.GenISA.ldrawvector.indexed.v2i32.p23i32(i32 addrspace(23)*, i32, i32, i1)
declare void @llvm.genx.GenISA.storeraw.indexed.p23i32.i32(i32 addrspace(23)*, i32, i32, i32, i1)
declare void @llvm.genx.GenISA.storerawvector.indexed.p23i32.v2i32(i32 addrspace(23)*, i32, <2 x i32>, i32, i1)
declare i32 @llvm.genx.GenISA.ldraw.indexed.i32.p24i32(i32 addrspace(24)*, i32, i32, i1)
declare <2 x i32> @llvm.genx.GenISA.ldrawvector.indexed.v2i32.p24i32(i32 addrspace(24)*, i32, i32, i1)
declare void @llvm.genx.GenISA.storeraw.indexed.p24i32.i32(i32 addrspace(24)*, i32, i32, i32, i1)
declare void @llvm.genx.GenISA.storerawvector.indexed.p24i32.v2i32(i32 addrspace(24)*, i32, <2 x i32>, i32, i1)
declare i32 @llvm.genx.GenISA.ldraw.indexed.i32.p1i32(i32 addrspace(1)*, i32, i32, i1)
declare <2 x i32> @llvm.genx.GenISA.ldrawvector.indexed.v2i32.p1i32(i32 addrspace(1)*, i32, i32, i1)
declare void @llvm.genx.GenISA.storeraw.indexed.p1i32.i32(i32 addrspace(1)*, i32, i32, i32, i1)
declare void @llvm.genx.GenISA.storerawvector.indexed.p1i32.v2i32(i32 addrspace(1)*, i32, <2 x i32>, i32, i1)
declare void @llvm.genx.GenISA.storeraw.indexed.p1i32.p23i32(i32 addrspace(1)*, i32, i32 addrspace(23)*, i32, i1)
declare i32 @llvm.genx.GenISA.intatomicraw.i32.p23i32(i32 addrspace(23)*, i32, i32, i32)
declare i32 addrspace(1)* @llvm.genx.GenISA.SWStackPtr.p1i32(i32 addrspace(1)*)

define spir_kernel void @k(i32 addrspace(21)* %async, i32 addrspace(22)* %hot, i32 addrspace(23)* %sw, i32 addrspace(24)* %sync, i32 addrspace(1)* %g) {
  %base = call i32 addrspace(1)* @llvm.genx.GenISA.SWStackPtr.p1i32(i32 addrspace(1)* %g)
  %chain = getelementptr i32, i32 addrspace(1)* %base, i64 4

  %async.s = call i32 @llvm.genx.GenISA.ldraw.indexed.i32.p21i32(i32 addrspace(21)* %async, i32 0, i32 4, i1 false)
  %async.v = call <2 x i32> @llvm.genx.GenISA.ldrawvector.indexed.v2i32.p21i32(i32 addrspace(21)* %async, i32 0, i32 4, i1 false)
  call void @llvm.genx.GenISA.storeraw.indexed.p21i32.i32(i32 addrspace(21)* %async, i32 0, i32 %async.s, i32 4, i1 false)
  call void @llvm.genx.GenISA.storerawvector.indexed.p21i32.v2i32(i32 addrspace(21)* %async, i32 0, <2 x i32> %async.v, i32 4, i1 false)

  %hot.s = call i32 @llvm.genx.GenISA.ldraw.indexed.i32.p22i32(i32 addrspace(22)* %hot, i32 0, i32 4, i1 false)
  %hot.v = call <2 x i32> @llvm.genx.GenISA.ldrawvector.indexed.v2i32.p22i32(i32 addrspace(22)* %hot, i32 0, i32 4, i1 false)
  call void @llvm.genx.GenISA.storeraw.indexed.p22i32.i32(i32 addrspace(22)* %hot, i32 0, i32 %hot.s, i32 4, i1 false)
  call void @llvm.genx.GenISA.storerawvector.indexed.p22i32.v2i32(i32 addrspace(22)* %hot, i32 0, <2 x i32> %hot.v, i32 4, i1 false)

  %sw.s = call i32 @llvm.genx.GenISA.ldraw.indexed.i32.p23i32(i32 addrspace(23)* %sw, i32 0, i32 4, i1 false)
  %sw.v = call <2 x i32> @llvm.genx.GenISA.ldrawvector.indexed.v2i32.p23i32(i32 addrspace(23)* %sw, i32 0, i32 4, i1 false)
  call void @llvm.genx.GenISA.storeraw.indexed.p23i32.i32(i32 addrspace(23)* %sw, i32 0, i32 %sw.s, i32 4, i1 false)
  call void @llvm.genx.GenISA.storerawvector.indexed.p23i32.v2i32(i32 addrspace(23)* %sw, i32 0, <2 x i32> %sw.v, i32 4, i1 false)

  %sync.s = call i32 @llvm.genx.GenISA.ldraw.indexed.i32.p24i32(i32 addrspace(24)* %sync, i32 0, i32 4, i1 false)
  %sync.v = call <2 x i32> @llvm.genx.GenISA.ldrawvector.indexed.v2i32.p24i32(i32 addrspace(24)* %sync, i32 0, i32 4, i1 false)
  call void @llvm.genx.GenISA.storeraw.indexed.p24i32.i32(i32 addrspace(24)* %sync, i32 0, i32 %sync.s, i32 4, i1 false)
  call void @llvm.genx.GenISA.storerawvector.indexed.p24i32.v2i32(i32 addrspace(24)* %sync, i32 0, <2 x i32> %sync.v, i32 4, i1 false)

  %chain.s = call i32 @llvm.genx.GenISA.ldraw.indexed.i32.p1i32(i32 addrspace(1)* %chain, i32 0, i32 4, i1 false)
  %chain.v = call <2 x i32> @llvm.genx.GenISA.ldrawvector.indexed.v2i32.p1i32(i32 addrspace(1)* %chain, i32 0, i32 4, i1 false)
  call void @llvm.genx.GenISA.storeraw.indexed.p1i32.i32(i32 addrspace(1)* %chain, i32 0, i32 %chain.s, i32 4, i1 false)
  call void @llvm.genx.GenISA.storerawvector.indexed.p1i32.v2i32(i32 addrspace(1)* %chain, i32 0, <2 x i32> %chain.v, i32 4, i1 false)

  %g.s = call i32 @llvm.genx.GenISA.ldraw.indexed.i32.p1i32(i32 addrspace(1)* %g, i32 0, i32 4, i1 false)
  %g.v = call <2 x i32> @llvm.genx.GenISA.ldrawvector.indexed.v2i32.p1i32(i32 addrspace(1)* %g, i32 0, i32 4, i1 false)
  call void @llvm.genx.GenISA.storeraw.indexed.p1i32.i32(i32 addrspace(1)* %g, i32 0, i32 %g.s, i32 4, i1 false)
  call void @llvm.genx.GenISA.storerawvector.indexed.p1i32.v2i32(i32 addrspace(1)* %g, i32 0, <2 x i32> %g.v, i32 4, i1 false)

  ; Volatile, and already tagged.
  %again = call i32 @llvm.genx.GenISA.ldraw.indexed.i32.p23i32(i32 addrspace(23)* %sw, i32 0, i32 4, i1 true), !lsc.cache.ctrl !{i32 1}
  call void @llvm.genx.GenISA.storeraw.indexed.p23i32.i32(i32 addrspace(23)* %sw, i32 0, i32 0, i32 4, i1 true), !lsc.cache.ctrl !{i32 1}

  ; Only the resource counts, and only for the four.
  call void @llvm.genx.GenISA.storeraw.indexed.p1i32.p23i32(i32 addrspace(1)* %g, i32 0, i32 addrspace(23)* %sw, i32 8, i1 false)
  %atomic = call i32 @llvm.genx.GenISA.intatomicraw.i32.p23i32(i32 addrspace(23)* %sw, i32 0, i32 1, i32 0)
  ret void
}

!igc.functions = !{!10}
!10 = !{void (i32 addrspace(21)*, i32 addrspace(22)*, i32 addrspace(23)*, i32 addrspace(24)*, i32 addrspace(1)*)* @k, !{!{!"function_type", i32 0}}}
!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"rtInfo", !2, !3, !4, !5, !6}
!2 = !{!"RTAsyncStackAddrspace", i32 21}
!3 = !{!"SWHotZoneAddrspace", i32 22}
!4 = !{!"SWStackAddrspace", i32 23}
!5 = !{!"RTSyncStackAddrspace", i32 24}
!6 = !{!"RayQueryAllocSizeInBytes", i32 64}
