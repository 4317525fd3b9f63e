# shellcheck shell=bash
# find lists each matching instruction once, with its captures and its place in the source.
printf 'int f(int x) {\n    return 8 * x;\n}\n' >f.c
cat >a.ll <<'IR'
define i32 @f(i32 %x) !dbg !3 {
  %m = mul i32 8, %x, !dbg !4
  ret i32 %m
}
define i32 @g(i32 %y) {
  %m = mul i32 %y, 3
  %s = add i32 %m, %m
  ret i32 %s
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "f.c", directory: ".")
!3 = distinct !DISubprogram(name: "f", file: !2, unit: !1, type: !5, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 2, column: 14, scope: !3)
!5 = !DISubroutineType(types: !{})
IR
# shellcheck disable=SC2016
scaled='mul %v, $c' large=$'%r = mul %v, $c\nwhere $c ugt 4'

llrw find "$scaled" a.ll >out
expect_contains 'a.ll: @g: %m = mul i32 %y, 3' out
expect_contains "\$c = i32 8" out
expect_contains 'at f.c:2:14: return 8 * x;' out
llrw find --json "$large" a.ll >out
expect_contains '"return 8 * x;"' out
expect_lacks '%y' out
rm f.c
llrw find "$large" a.ll | grep -x '    at f.c:2:14'

expect_output 2 llrw find -c "$scaled" a.ll
expect_output 4 llrw find -c "$scaled" a.ll a.ll
expect_output 1 llrw find -c --function g "$scaled" - <a.ll
expect_status 1 llrw find 'sub _, _' a.ll
: >empty.ll
expect_output 2 llrw find -c "$scaled" empty.ll a.ll

echo 'return { yes = function() return true end }' >lib.lua
printf 'import lua "lib" as lib\npattern twice(%%x) = add %%x, %%x\n' >lib.llrw
expect_output 1 llrw find -c -r lib.llrw $'ret twice(%v)\nwhere lib.yes(%v)' a.ll

expect_error '<pattern>:1:' llrw find 'mull %a, %b' a.ll
expect_error 'cannot read' llrw find "$scaled" a.ll absent.ll
expect_error 'no input' llrw find "$scaled"

printf 'define void @0() {\n  ret void\n}\n' >unnamed.ll
expect_output 'unnamed.ll: @0: ret void' llrw find ret --function 0 unnamed.ll
