; A little of everything.
@table = global [2 x i32] [i32 1, i32 2]
@pointer = global i8* bitcast (i32 (i32)* @small to i8*)

declare i32 @personality(...)
declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare i32 @llvm.ctlz.i32(i32, i1)

define i32 @small(i32 %n) !dbg !3 {
  %twice = add nsw i32 %n, %n, !dbg !4
  %r = musttail call i32 @small(i32 %twice), !dbg !4
  ret i32 %r, !dbg !4
}

define i32 @large(i32 %n, i1 %c, <2 x i32> %v) personality i32 (...)* @personality {
entry:
  %slot = alloca { i32, i32 }
  %bytes = alloca i8
  call void @llvm.lifetime.start.p0i8(i64 1, i8* %bytes)
  %field = getelementptr { i32, i32 }, { i32, i32 }* %slot, i32 0, i32 1
  br i1 %c, label %loop, label %call
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = call i32 @llvm.ctlz.i32(i32 %i, i1 false)
  store i32 %next, i32* %field
  switch i32 %next, label %loop [ i32 3, label %call ]
call:
  %t = load i32, i32* getelementptr ([2 x i32], [2 x i32]* @table, i32 0, i32 1), !range !{i32 0, i32 9}
  %r = invoke i32 @small(i32 %t) to label %done unwind label %pad
pad:
  %e = landingpad { i8*, i32 } cleanup
  resume { i8*, i32 } %e
done:
  %lane = extractelement <2 x i32> %v, i32 %r
  ret i32 %lane
orphan:
  %own = add i32 %own, 1
  br label %orphan
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "small", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 1, scope: !3)
