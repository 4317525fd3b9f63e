; Each ProceedHL becomes Proceed and SyncStackToShadowMemory, in its place and under its name.
; RUN: llrw run -r igc/proceed %s -o %t.ll
; RUN: inline-metadata <%t.ll | FileCheck %s
; The lowered form is no match, though its name is a prefix of the other's.
; RUN: llrw run -r igc/proceed %t.ll -o %t.again.ll
; RUN: expect_same_ir %t.ll %t.again.ll

; The old declaration stays.
; CHECK: declare i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32)
declare i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32)
declare i1 @llvm.genx.GenISA.TraceRaySyncProceedHL2(i32)

; CHECK-LABEL: define i32 @loop(
; CHECK:      %n = phi i32
; CHECK-NEXT: %0 = call i32 @llvm.genx.GenISA.TraceRaySyncProceed(i32 %query){{$}}
; CHECK-NEXT: %more = call i1 @llvm.genx.GenISA.SyncStackToShadowMemory(i32 %query, i32 %0){{$}}
; CHECK-NEXT: %next = add i32 %n, 1
; CHECK-NEXT: br i1 %more,
define i32 @loop(i32 %query) {
entry:
  br label %again
again:
  %n = phi i32 [ 0, %entry ], [ %next, %again ]
  %more = call i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32 %query), !note !{i32 1}
  %next = add i32 %n, 1
  br i1 %more, label %again, label %done
done:
  ret i32 %n
}

; A call advances the query even if nothing reads its result.
; CHECK-LABEL: define i1 @two_queries(
; CHECK-NEXT: entry:
; CHECK-NEXT: %0 = call i32 @llvm.genx.GenISA.TraceRaySyncProceed(i32 0)
; CHECK-NEXT: %unused = call i1 @llvm.genx.GenISA.SyncStackToShadowMemory(i32 0, i32 %0)
; CHECK-NEXT: %1 = call i32 @llvm.genx.GenISA.TraceRaySyncProceed(i32 1)
; CHECK-NEXT: %2 = call i1 @llvm.genx.GenISA.SyncStackToShadowMemory(i32 1, i32 %1)
; CHECK-NEXT: ret i1 %2
define i1 @two_queries() {
entry:
  %unused = call i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32 0)
  %0 = call i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32 1)
  ret i1 %0
}

; CHECK-LABEL: define i1 @longer_name(
; CHECK-NEXT: %more = call i1 @llvm.genx.GenISA.TraceRaySyncProceedHL2(i32 0)
; CHECK-NEXT: ret i1 %more
define i1 @longer_name() {
  %more = call i1 @llvm.genx.GenISA.TraceRaySyncProceedHL2(i32 0)
  ret i1 %more
}

; CHECK: declare i32 @llvm.genx.GenISA.TraceRaySyncProceed(i32) [[ATTRS:#[0-9]+]]
; CHECK: declare i1 @llvm.genx.GenISA.SyncStackToShadowMemory(i32, i32) [[ATTRS]]
; CHECK: attributes [[ATTRS]] = { nounwind }
