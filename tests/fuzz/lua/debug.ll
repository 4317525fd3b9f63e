; Debug information, with variables and a loop.
@total = global i32 0, !dbg !8

declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.declare(metadata, metadata, metadata)

define i32 @work(i32 %n) !dbg !3 {
entry:
  %slot = alloca i32
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !5, metadata !DIExpression()), !dbg !4
  br label %loop, !dbg !4
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1, !dbg !4
  call void @llvm.dbg.value(metadata i32 %next, metadata !5, metadata !DIExpression()), !dbg !4
  store i32 %next, i32* @total, !dbg !4
  %again = icmp ult i32 %next, %n, !dbg !4
  br i1 %again, label %loop, label %done, !dbg !4, !llvm.loop !11, !prof !{!"branch_weights", i32 9, i32 1}
done:
  %r = call i32 @small(i32 %next), !dbg !4
  ret i32 %r, !dbg !4
}

define internal i32 @small(i32 %x) !dbg !7 {
  %wide = sitofp i32 %x to float
  %half = fdiv float %wide, 2.0
  ret i32 %x, !dbg !DILocation(line: 9, scope: !7)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{!8})
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "work", file: !1, type: !10, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "i", scope: !3, file: !1, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = distinct !DISubprogram(name: "small", file: !1, type: !10, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "total", scope: !0, file: !1, type: !6, isDefinition: true)
!10 = !DISubroutineType(types: !{})
!11 = distinct !{!11, !4}
