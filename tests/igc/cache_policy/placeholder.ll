; Release 2.40 knows one more way to the asynchronous stack, and one more region without a policy.
; RUN: llrw run -r igc/cache_policy --platform bmg -D igc=2.40 %s | inline-metadata | \
; RUN:   FileCheck %s --check-prefixes=CHECK,NEW
; RUN: llrw run -r igc/cache_policy --platform bmg -D igc=2.16 %s | inline-metadata | \
; RUN:   FileCheck %s --check-prefixes=CHECK,OLD

declare i32* @llvm.genx.GenISA.AsyncStackPtr.p0.i64(i64)
declare i32* @llvm.genx.GenISA.AsyncStackPtrPlaceHolder.p0()
declare i32* @llvm.genx.GenISA.KSPPointer.p0()

define void @k() {
  %async = call i32* @llvm.genx.GenISA.AsyncStackPtr.p0.i64(i64 0)
  %placeholder = call i32* @llvm.genx.GenISA.AsyncStackPtrPlaceHolder.p0()
  %ksp = call i32* @llvm.genx.GenISA.KSPPointer.p0()
; CHECK:      %a = load {{.*}} !lsc.cache.ctrl !{i32 4}{{$}}
; NEW-NEXT:   %b = load {{.*}} !lsc.cache.ctrl !{i32 4}{{$}}
; OLD-NEXT:   %b = load {{.*}} align 4{{$}}
; CHECK-NEXT: %c = load {{.*}} align 4{{$}}
  %a = load i32, i32* %async
  %b = load i32, i32* %placeholder
  %c = load i32, i32* %ksp
  ret void
}

!IGCMetadata = !{!0}
!0 = !{!"ModuleMD", !{!"rtInfo", !{!"RayQueryAllocSizeInBytes", i32 1}}}
