; For debug.lua.

; CHECK: define internal i32 @f(i64 %wide) !dbg ![[F:[0-9]+]] {
; CHECK-NEXT: %[[NARROW:.*]] = trunc i64 %wide to i32
; CHECK-NEXT: dbg{{.value\(metadata|_value\(}}{{ ?}}i32 {{undef|poison}}, {{(metadata )?}}![[UNUSED:[0-9]+]]
; CHECK-NEXT: dbg{{.value\(metadata|_value\(}}{{ ?}}i32 %[[NARROW]],
define internal i32 @f(i32 %unused, i32 %x) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %unused, metadata !6, metadata !DIExpression()), !dbg !8
  call void @llvm.dbg.value(metadata i32 %x, metadata !7, metadata !DIExpression()), !dbg !8
  %r = mul i32 %x, 3, !dbg !8
  ret i32 %r, !dbg !8
}

; CHECK: define i32 @g(i32 %x) !dbg ![[G:[0-9]+]] {
; CHECK: call i32 @f(i64 %{{.*}}), !dbg ![[AT_CALL:[0-9]+]]
; CHECK: mul i32 %{{.*}}, 3, !dbg ![[INLINED:[0-9]+]]
define i32 @g(i32 %x) !dbg !9 {
  %a = call i32 @f(i32 0, i32 %x), !dbg !10
  %b = call i32 @f(i32 0, i32 %a), !dbg !10
  ret i32 %b, !dbg !10
}

; CHECK: define i32 @copy(i64 %wide) !dbg
declare i32 @copy(i64)

declare void @llvm.dbg.value(metadata, metadata, metadata)

; CHECK-DAG: ![[F]] = distinct !DISubprogram(name: "f", {{.*}}type: ![[NEW_TYPE:[0-9]+]]
; CHECK-DAG: ![[NEW_TYPE]] = !DISubroutineType(cc: DW_CC_nocall,
; CHECK-DAG: ![[UNUSED]] = !DILocalVariable(name: "unused"
; CHECK-DAG: ![[G]] = distinct !DISubprogram(name: "g", {{.*}}type: ![[OLD_TYPE:[0-9]+]]
; CHECK-DAG: ![[OLD_TYPE]] = !DISubroutineType(types:
; CHECK-DAG: ![[AT_CALL]] = !DILocation(line: 5, scope: ![[G]])
; CHECK-DAG: ![[INLINED]] = !DILocation(line: 2, scope: ![[F]], inlinedAt:
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{!5})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "unused", arg: 1, scope: !3, type: !5)
!7 = !DILocalVariable(name: "x", arg: 2, scope: !3, type: !5)
!8 = !DILocation(line: 2, scope: !3)
!9 = distinct !DISubprogram(name: "g", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 5, scope: !9)
