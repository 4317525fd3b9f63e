; Each region by the intrinsic that yields its pointer. No address space field is given.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

declare i32 addrspace(1)* @llvm.genx.GenISA.AsyncStackPtr.p1i32.i64(i64)
declare i32 addrspace(1)* @llvm.genx.GenISA.SyncStackPtr.p1i32.i64(i64)
declare i32 addrspace(1)* @llvm.genx.GenISA.SWHotZonePtr.p1i32.i64(i64)
declare i32 addrspace(1)* @llvm.genx.GenISA.SWStackPtr.p1i32(i32 addrspace(1)*)
declare i32 addrspace(1)* @llvm.genx.GenISA.ContinuationSignpost.p1i32(i32 addrspace(1)*, i32)
declare i32 addrspace(1)* @llvm.genx.GenISA.GlobalBufferPointer.p1i32()
declare i32 addrspace(1)* @llvm.genx.GenISA.LocalBufferPointer.p1i32()
declare i32 addrspace(1)* @llvm.genx.GenISA.InlinedData.p1i32(i32)
declare i32 addrspace(1)* @llvm.genx.GenISA.PayloadPtr.p1i32.p1i32(i32 addrspace(1)*, i32 addrspace(1)*)
declare i32 addrspace(1)* @SWStackPtr(i32 addrspace(1)*)

define spir_kernel void @k(i32 addrspace(1)* %g, i64 %n, i32 addrspace(1)* ()* %f) {
  %async = call i32 addrspace(1)* @llvm.genx.GenISA.AsyncStackPtr.p1i32.i64(i64 %n)
  %async.v = load i32, i32 addrspace(1)* %async
  store i32 %async.v, i32 addrspace(1)* %async
  %sync = call i32 addrspace(1)* @llvm.genx.GenISA.SyncStackPtr.p1i32.i64(i64 %n)
  %sync.v = load i32, i32 addrspace(1)* %sync
  store i32 %sync.v, i32 addrspace(1)* %sync
  %hot = call i32 addrspace(1)* @llvm.genx.GenISA.SWHotZonePtr.p1i32.i64(i64 %n)
  %hot.v = load i32, i32 addrspace(1)* %hot
  store i32 %hot.v, i32 addrspace(1)* %hot
  %sw = call i32 addrspace(1)* @llvm.genx.GenISA.SWStackPtr.p1i32(i32 addrspace(1)* %g)
  %sw.v = load i32, i32 addrspace(1)* %sw
  store i32 %sw.v, i32 addrspace(1)* %sw
  %signpost = call i32 addrspace(1)* @llvm.genx.GenISA.ContinuationSignpost.p1i32(i32 addrspace(1)* %g, i32 8)
  %signpost.v = load i32, i32 addrspace(1)* %signpost
  store i32 %signpost.v, i32 addrspace(1)* %signpost

  ; The call nearest to the access decides, not what the call was given.
  %signpost.of.hot = call i32 addrspace(1)* @llvm.genx.GenISA.ContinuationSignpost.p1i32(i32 addrspace(1)* %hot, i32 8)
  %signpost.of.hot.v = load i32, i32 addrspace(1)* %signpost.of.hot
  store i32 %signpost.of.hot.v, i32 addrspace(1)* %signpost.of.hot
  %payload.of.sw = call i32 addrspace(1)* @llvm.genx.GenISA.PayloadPtr.p1i32.p1i32(i32 addrspace(1)* %sw, i32 addrspace(1)* %sw)
  %payload.of.sw.v = load i32, i32 addrspace(1)* %payload.of.sw
  store i32 %payload.of.sw.v, i32 addrspace(1)* %payload.of.sw

  ; Regions without a policy.
  %globals = call i32 addrspace(1)* @llvm.genx.GenISA.GlobalBufferPointer.p1i32()
  %globals.v = load i32, i32 addrspace(1)* %globals
  store i32 %globals.v, i32 addrspace(1)* %globals
  %locals = call i32 addrspace(1)* @llvm.genx.GenISA.LocalBufferPointer.p1i32()
  %locals.v = load i32, i32 addrspace(1)* %locals
  store i32 %locals.v, i32 addrspace(1)* %locals
  %inlined0 = call i32 addrspace(1)* @llvm.genx.GenISA.InlinedData.p1i32(i32 0)
  %inlined0.v = load i32, i32 addrspace(1)* %inlined0
  store i32 %inlined0.v, i32 addrspace(1)* %inlined0
  %inlined1 = call i32 addrspace(1)* @llvm.genx.GenISA.InlinedData.p1i32(i32 1)
  %inlined1.v = load i32, i32 addrspace(1)* %inlined1
  store i32 %inlined1.v, i32 addrspace(1)* %inlined1

  ; Calls that are no intrinsic.
  %lookalike = call i32 addrspace(1)* @SWStackPtr(i32 addrspace(1)* %sw)
  %lookalike.v = load i32, i32 addrspace(1)* %lookalike
  store i32 %lookalike.v, i32 addrspace(1)* %lookalike
  %indirect = call i32 addrspace(1)* %f()
  %indirect.v = load i32, i32 addrspace(1)* %indirect
  store i32 %indirect.v, i32 addrspace(1)* %indirect
  ret void
}

define spir_func void @helper(i64 %n) {
  %hot = call i32 addrspace(1)* @llvm.genx.GenISA.SWHotZonePtr.p1i32.i64(i64 %n)
  %hot.v = load i32, i32 addrspace(1)* %hot
  store i32 %hot.v, i32 addrspace(1)* %hot
  ret void
}

!igc.functions = !{!10, !11}
!10 = !{void (i32 addrspace(1)*, i64, i32 addrspace(1)* ()*)* @k, !{!{!"function_type", i32 0}}}
!11 = !{void (i64)* @helper, !{!{!"function_type", i32 2}}}
!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"rtInfo", !2}
!2 = !{!"RayQueryAllocSizeInBytes", i32 64}
