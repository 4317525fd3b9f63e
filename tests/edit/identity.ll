; The replacement takes the root's name, every new instruction its location, and a new call its
; callee's convention. A swept operand's debug value is salvaged. Bitcode gives the same bytes.
; RUN: echo 'rule r { %%r = sub (add %%x, 5), %%y => %%r = call @combine((xor %%x, %%y)) }' >r.llrw
; RUN: llrw run -r r.llrw %s -o text.ll
; RUN: FileCheck %s <text.ll
; RUN: llvm-as %s -o in.bc
; RUN: llrw run -r r.llrw in.bc -o bitcode.ll
; RUN: diff <(grep -v '^; ModuleID' text.ll) <(grep -v '^; ModuleID' bitcode.ll)
; RUN: llrw run -r r.llrw %s -o first.bc && llrw run -r r.llrw %s -o second.bc
; RUN: cmp first.bc second.bc

; CHECK:      define i32 @f(
; CHECK-NEXT: dbg{{.}}value({{(metadata )?}}i32 %x, {{.*}}(DW_OP_plus_uconst, 5, DW_OP_stack_value)
; CHECK-NEXT: %1 = xor i32 %x, %y, !dbg ![[AT:[0-9]+]]
; CHECK-NEXT: %root = call spir_func i32 @combine(i32 %1), !dbg ![[AT]]
; CHECK:      ![[AT]] = !DILocation(line: 3,
source_filename = "identity.c"

define i32 @f(i32 %x, i32 %y) !dbg !3 {
  %sum = add i32 %x, 5, !dbg !7
  call void @llvm.dbg.value(metadata i32 %sum, metadata !5, metadata !DIExpression()), !dbg !7
  %root = sub i32 %sum, %y, !dbg !8
  ret i32 %root, !dbg !7
}
declare spir_func i32 @combine(i32)
declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "identity.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "sum", scope: !3, file: !1, line: 2, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 2, scope: !3)
!8 = !DILocation(line: 3, scope: !3)
