$group = comdat largest

@group = weak global i32 0, comdat
@plain = global i32 1
@own = internal global i32 2
@hidden = private global i32 3
@imported = external dllimport global i32
@table = constant [2 x i32] [i32 5, i32 7], section "tables", align 16
@entry = global i32* getelementptr ([2 x i32], [2 x i32]* @table, i64 0, i64 1)
@alias = alias [2 x i32], [2 x i32]* @table
@llvm.compiler.used = appending global [1 x i8*] [i8* bitcast (i32* @own to i8*)], section "llvm.metadata"

declare void @outside()

define i32 @main() !dbg !4 {
  %p = load i32*, i32** @entry, !dbg !6
  %v = load i32, i32* %p
  call void @outside(), !dbg !6
  ret i32 %v
}

define void @start() {
  %slot = alloca i32
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!3}
!named = !{!0}
!0 = !{[2 x i32]* @table}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "main", file: !2, line: 1, type: !5, unit: !1, spFlags: DISPFlagDefinition)
!5 = !DISubroutineType(types: !{})
!6 = !DILocation(line: 2, column: 3, scope: !4)
