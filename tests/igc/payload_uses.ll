; One remark for each call of each overload.
; RUN: llrw run -r igc/payload_uses %s --remarks remarks.jsonl -o out.ll
; RUN: tr -d ' ' <remarks.jsonl | FileCheck %s

declare i32* @llvm.genx.GenISA.PayloadPtr.p0i32.p0i8(i32*, i8*)
declare i8 addrspace(1)* @llvm.genx.GenISA.PayloadPtr.p1i8.p0i8(i8 addrspace(1)*, i8*)

; CHECK: "function":"hit"
; CHECK-SAME: "data":{"analyzable":true,"uses":[{"first":0,"kind":"load","last":3},{"first":-8,"kind":"store","last":-5}]}
define void @hit(i32* %a) {
  %p = call i32* @llvm.genx.GenISA.PayloadPtr.p0i32.p0i8(i32* %a, i8* null)
  %v = load i32, i32* %p
  %q = getelementptr i32, i32* %p, i32 -2
  store i32 %v, i32* %q
  ret void
}

; CHECK-NEXT: "function":"indexed"
; CHECK-SAME: "data":{"analyzable":false,"uses":[{"first":0,"kind":"store","last":0}]}
; CHECK-NEXT: "data":{"analyzable":true,"uses":[]}
; CHECK-NOT: data
define void @indexed(i8 addrspace(1)* %a, i32 %i) {
  %p = call i8 addrspace(1)* @llvm.genx.GenISA.PayloadPtr.p1i8.p0i8(i8 addrspace(1)* %a, i8* null)
  %q = getelementptr i8, i8 addrspace(1)* %p, i32 %i
  store i8 1, i8 addrspace(1)* %q
  store i8 2, i8 addrspace(1)* %p
  %unused = call i8 addrspace(1)* @llvm.genx.GenISA.PayloadPtr.p1i8.p0i8(i8 addrspace(1)* %a, i8* null)
  ret void
}
