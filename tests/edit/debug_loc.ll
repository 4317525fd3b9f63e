; Fault: the new call has no location, or takes the location of the NEXT instruction.
; Rewrite: urem(a, b) => call @soft_rem(a, b).
; Right: the call carries line 11 (!6), the location of the urem. With none, the verifier rejects the
;   module, as @soft_rem is inlinable. Line 12 is wrong too.
; RUN: llrw run -r %S/debug_loc.llrw %s | FileCheck %s

; CHECK: %r = call i32 @soft_rem(i32 %a, i32 %b), !dbg ![[AT:[0-9]+]]
; CHECK: ![[AT]] = !DILocation(line: 11,

define i32 @user(i32 %a, i32 %b) !dbg !4 {
  %r = urem i32 %a, %b, !dbg !6
  ret i32 %r, !dbg !7
}
define i32 @soft_rem(i32 %a, i32 %b) !dbg !5 {
  %q = udiv i32 %a, %b, !dbg !8
  %m = mul i32 %q, %b, !dbg !8
  %d = sub i32 %a, %m, !dbg !8
  ret i32 %d, !dbg !8
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "case.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "user", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "soft_rem", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 11, scope: !4)
!7 = !DILocation(line: 12, scope: !4)
!8 = !DILocation(line: 2, scope: !5)
