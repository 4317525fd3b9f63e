; Which allocas a hint pins. Every hint goes, whether it pins one or not.
; RUN: llrw run -r igc/assume_uniform %s | inline-metadata | FileCheck %s

declare void @llvm.genx.GenISA.assume.uniform.p0i32(i32*)
declare void @llvm.genx.GenISA.assume.uniform.p4i8(i8 addrspace(4)*)

; CHECK-LABEL: define void @direct(
; CHECK-NEXT: %hinted = alloca i32, align 4, !UseAssumeUniform !{i1 true}{{$}}
; CHECK-NEXT: %plain = alloca i32, align 4{{$}}
; CHECK-NEXT: store i32 1,
; CHECK-NEXT: store i32 2,
; CHECK-NEXT: ret void
define void @direct() {
  %hinted = alloca i32, align 4
  %plain = alloca i32, align 4
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %hinted)
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %hinted)
  store i32 1, i32* %hinted
  store i32 2, i32* %plain
  ret void
}

; CHECK-LABEL: define void @through_casts(
; CHECK-NEXT: %slot = alloca i32, align 4, !UseAssumeUniform !{i1 true}{{$}}
; CHECK-NEXT: store i32 1,
; CHECK-NEXT: ret void
define void @through_casts() {
  %slot = alloca i32, align 4
  %bytes = bitcast i32* %slot to i8*
  %generic = addrspacecast i8* %bytes to i8 addrspace(4)*
  call void @llvm.genx.GenISA.assume.uniform.p4i8(i8 addrspace(4)* %generic)
  store i32 1, i32* %slot
  ret void
}

; CHECK-LABEL: define void @through_gep(
; CHECK-NEXT: %array = alloca [4 x i32], align 4{{$}}
; CHECK-NEXT: %cell = getelementptr
; CHECK-NEXT: store i32 1,
; CHECK-NEXT: ret void
define void @through_gep() {
  %array = alloca [4 x i32], align 4
  %cell = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 1
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %cell)
  store i32 1, i32* %cell
  ret void
}

; CHECK-LABEL: define void @no_alloca(
; CHECK-NEXT: %slot = alloca i32, align 4{{$}}
; CHECK-NEXT: store i32 1,
; CHECK-NEXT: ret void
define void @no_alloca(i32* %argument, i1 %c) {
  %slot = alloca i32, align 4
  %either = select i1 %c, i32* %slot, i32* %argument
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %either)
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* %argument)
  call void @llvm.genx.GenISA.assume.uniform.p0i32(i32* null)
  store i32 1, i32* %slot
  ret void
}
