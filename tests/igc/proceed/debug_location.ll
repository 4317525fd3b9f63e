; The new calls stand for the old one, so they take its line. IGC gives them the next instruction's.
; RUN: llrw run -r igc/proceed %s | FileCheck %s

; CHECK:      call i32 @llvm.genx.GenISA.TraceRaySyncProceed(i32 %query), !dbg [[CALL:![0-9]+]]
; CHECK-NEXT: %more = call i1 @llvm.genx.GenISA.SyncStackToShadowMemory({{.*}}), !dbg [[CALL]]{{$}}
; CHECK-NEXT: ret i1 %more, !dbg [[RET:![0-9]+]]
; CHECK:      [[CALL]] = !DILocation(line: 7, column: 3,
; CHECK:      [[RET]] = !DILocation(line: 9, column: 1,
define i1 @step(i32 %query) !dbg !3 {
  %more = call i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32 %query), !dbg !4
  ret i1 %more, !dbg !5
}

declare i1 @llvm.genx.GenISA.TraceRaySyncProceedHL(i32)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "step.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "step", file: !1, line: 5, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = !DILocation(line: 9, column: 1, scope: !3)
