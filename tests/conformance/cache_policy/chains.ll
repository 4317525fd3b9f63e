; What the walk from an access back to its region follows, and what stops it.
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32"
target triple = "spir64-unknown-unknown"

@in.sw = addrspace(23) global [4 x i32] zeroinitializer
@in.global = addrspace(1) global [4 x i32] zeroinitializer

declare i32 addrspace(1)* @llvm.genx.GenISA.SWStackPtr.p1i32(i32 addrspace(1)*)
declare i32 addrspace(1)* @llvm.genx.GenISA.SWHotZonePtr.p1i32.i64(i64)
declare i32 addrspace(1)* @llvm.genx.GenISA.GlobalBufferPointer.p1i32()
declare i32 addrspace(23)* @llvm.genx.GenISA.SWHotZonePtr.p23i32.i64(i64)
declare i32 addrspace(23)* @llvm.genx.GenISA.GlobalBufferPointer.p23i32()

define spir_kernel void @followed(i32 addrspace(1)* %g, i64 %n) {
  %sw = call i32 addrspace(1)* @llvm.genx.GenISA.SWStackPtr.p1i32(i32 addrspace(1)* %g)
  %hot = call i32 addrspace(1)* @llvm.genx.GenISA.SWHotZonePtr.p1i32.i64(i64 %n)
  %sw.int = ptrtoint i32 addrspace(1)* %sw to i64
  %hot.int = ptrtoint i32 addrspace(1)* %hot to i64
  %gep = getelementptr i32, i32 addrspace(1)* %sw, i64 %n
  store i32 0, i32 addrspace(1)* %gep
  %bytes = bitcast i32 addrspace(1)* %gep to i8 addrspace(1)*
  store i8 0, i8 addrspace(1)* %bytes
  %add.i = add nuw i64 %sw.int, 16
  %add = inttoptr i64 %add.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %add
  %or.i = or i64 %add.i, %n
  %or = inttoptr i64 %or.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %or

  ; With a region on both sides, operand 0 decides.
  %sw.first.i = add i64 %sw.int, %hot.int
  %sw.first = inttoptr i64 %sw.first.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %sw.first
  %hot.first.i = or i64 %hot.int, %sw.int
  %hot.first = inttoptr i64 %hot.first.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %hot.first

  ; The chain goes on through another address space, which it does not look at.
  %far = inttoptr i64 %hot.int to i32 addrspace(23)*
  %far.int = ptrtoint i32 addrspace(23)* %far to i64
  %back = inttoptr i64 %far.int to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %back

  ; A vector of pointers can only be left again by a bitcast.
  %lane = getelementptr i32, i32 addrspace(1)* %sw, <1 x i64> <i64 1>
  %from.lane = bitcast <1 x i32 addrspace(1)*> %lane to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %from.lane
  ret void
}

define spir_kernel void @stopped(i32 addrspace(1)* %g, i64 %n, i1 %c) {
entry:
  %sw = call i32 addrspace(1)* @llvm.genx.GenISA.SWStackPtr.p1i32(i32 addrspace(1)* %g)
  %sw.int = ptrtoint i32 addrspace(1)* %sw to i64
  %add1.i = add i64 %n, %sw.int
  %add1 = inttoptr i64 %add1.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %add1
  %add1.const.i = add i64 8, %sw.int
  %add1.const = inttoptr i64 %add1.const.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %add1.const
  %or1.i = or i64 %n, %sw.int
  %or1 = inttoptr i64 %or1.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %or1
  %sub.i = sub i64 %sw.int, 8
  %sub = inttoptr i64 %sub.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %sub
  %and.i = and i64 %sw.int, -8
  %and = inttoptr i64 %and.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %and
  %xor.i = xor i64 %sw.int, 8
  %xor = inttoptr i64 %xor.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %xor
  %narrow = ptrtoint i32 addrspace(1)* %sw to i32
  %zext.i = zext i32 %narrow to i64
  %zext = inttoptr i64 %zext.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %zext
  %index = getelementptr i32, i32 addrspace(1)* %g, i64 %sw.int
  store i32 0, i32 addrspace(1)* %index
  %select = select i1 %c, i32 addrspace(1)* %sw, i32 addrspace(1)* %sw
  store i32 0, i32 addrspace(1)* %select
  %freeze = freeze i32 addrspace(1)* %sw
  store i32 0, i32 addrspace(1)* %freeze
  %generic = addrspacecast i32 addrspace(1)* %sw to i32 addrspace(4)*
  store i32 0, i32 addrspace(4)* %generic
  %lanes = getelementptr i32, i32 addrspace(1)* %sw, <2 x i64> <i64 0, i64 1>
  %lane = extractelement <2 x i32 addrspace(1)*> %lanes, i32 0
  store i32 0, i32 addrspace(1)* %lane

  ; The slot is in the region; the pointer that is kept in it is not.
  %slot = bitcast i32 addrspace(1)* %sw to i32 addrspace(1)* addrspace(1)*
  %loaded = load i32 addrspace(1)*, i32 addrspace(1)* addrspace(1)* %slot
  store i32 0, i32 addrspace(1)* %loaded

  ; Storing a region's pointer is no access to the region.
  %local = alloca i32 addrspace(1)*
  store i32 addrspace(1)* %sw, i32 addrspace(1)** %local
  br label %next
next:
  %phi = phi i32 addrspace(1)* [ %sw, %entry ]
  store i32 0, i32 addrspace(1)* %phi
  ret void
}

define spir_kernel void @address_space_first(i32 addrspace(23)* %sw, i64 %n, i1 %c) {
  %hot = call i32 addrspace(23)* @llvm.genx.GenISA.SWHotZonePtr.p23i32.i64(i64 %n)
  store i32 0, i32 addrspace(23)* %hot
  %globals = call i32 addrspace(23)* @llvm.genx.GenISA.GlobalBufferPointer.p23i32()
  store i32 0, i32 addrspace(23)* %globals
  %select = select i1 %c, i32 addrspace(23)* %sw, i32 addrspace(23)* %hot
  store i32 0, i32 addrspace(23)* %select

  ; Only the accessed pointer's own address space counts.
  %cast = addrspacecast i32 addrspace(23)* %sw to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %cast
  %laundered.i = ptrtoint i32 addrspace(23)* %sw to i64
  %laundered = inttoptr i64 %laundered.i to i32 addrspace(1)*
  store i32 0, i32 addrspace(1)* %laundered
  ret void
}

define spir_kernel void @constants() {
  store i32 0, i32 addrspace(23)* getelementptr ([4 x i32], [4 x i32] addrspace(23)* @in.sw, i64 0, i64 1)
  store i32 0, i32 addrspace(1)* getelementptr ([4 x i32], [4 x i32] addrspace(1)* @in.global, i64 0, i64 1)
  store i32 0, i32 addrspace(1)* addrspacecast (i32 addrspace(23)* bitcast ([4 x i32] addrspace(23)* @in.sw to i32 addrspace(23)*) to i32 addrspace(1)*)
  store i32 0, i32 addrspace(1)* inttoptr (i64 ptrtoint ([4 x i32] addrspace(23)* @in.sw to i64) to i32 addrspace(1)*)
  store i32 0, i32 addrspace(23)* inttoptr (i64 64 to i32 addrspace(23)*)
  store i32 0, i32 addrspace(23)* null
  store i32 0, i32 addrspace(23)* undef
  store i32 0, i32 addrspace(1)* null
  ret void
}

!igc.functions = !{!10, !11, !12, !13}
!10 = !{void (i32 addrspace(1)*, i64)* @followed, !{!{!"function_type", i32 0}}}
!11 = !{void (i32 addrspace(1)*, i64, i1)* @stopped, !{!{!"function_type", i32 0}}}
!12 = !{void (i32 addrspace(23)*, i64, i1)* @address_space_first, !{!{!"function_type", i32 0}}}
!13 = !{void ()* @constants, !{!{!"function_type", i32 0}}}
!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !1}
!1 = !{!"rtInfo", !2, !3}
!2 = !{!"SWStackAddrspace", i32 23}
!3 = !{!"RayQueryAllocSizeInBytes", i32 64}
