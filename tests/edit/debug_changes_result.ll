; Fault: a debug intrinsic counts as a neighbour, a call or a use, so -g changes the code.
; Rewrite: a one-use load directly after a store to the same pointer => the stored value.
; Right: %back is replaced by %v exactly as after `opt -strip-debug`; both dbg.value then name %v.
;   General check: strip(rewrite(m)) equals rewrite(strip(m)). (LLVM 19 reads these as debug records.)
; RUN: llrw run -r %S/debug_changes_result.llrw %s -o after.ll
; RUN: FileCheck %s --implicit-check-not=load <after.ll
; RUN: opt -S -strip-debug <after.ll >stripped_last.ll
; RUN: opt -S -strip-debug <%s >stripped.ll
; RUN: llrw run -r %S/debug_changes_result.llrw stripped.ll | opt -S >stripped_first.ll
; RUN: same-ir stripped_first.ll stripped_last.ll

; CHECK:      store i32 %v
; CHECK-NEXT: dbg{{.}}value({{(metadata )?}}i32 %v,
; CHECK-NEXT: dbg{{.}}value({{(metadata )?}}i32 %v,
; CHECK-NEXT: ret i32 %v

define i32 @user(i32* %slot, i32 %v) !dbg !4 {
  store i32 %v, i32* %slot, !dbg !6
  call void @llvm.dbg.value(metadata i32 %v, metadata !5, metadata !DIExpression()), !dbg !6
  %back = load i32, i32* %slot, !dbg !6
  call void @llvm.dbg.value(metadata i32 %back, metadata !5, metadata !DIExpression()), !dbg !6
  ret i32 %back, !dbg !6
}
declare void @llvm.dbg.value(metadata, metadata, metadata)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "case.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "user", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "n", scope: !4, file: !1, line: 11, type: !7)
!6 = !DILocation(line: 11, scope: !4)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
