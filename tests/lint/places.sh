# shellcheck shell=bash
# Which line a warning stands at, and which warnings are repeats.
# shellcheck source=tests/lint/common.bash
source "$SOURCE_DIR/tests/lint/common.bash"

# places INPUT...
places() {
    warnings 1 llrw lint -r fence.llrw "$@" | sed 's/: warning: slow \[fenced\]$//' | paste -sd ' '
}
call() {
    echo "inlinedAt: !DILocation(line: $1, column: 1, scope: $2${3:+, $3})"
}

mkdir src
printf 'one\r\n\ttwo();\r\nthree' >src/a.c
module a.c "$PWD/src" >a.ll <<END
line: 2, column: 2, scope: !3
line: 2, column: 2, scope: !3
line: 3, column: 1, scope: !3
line: 0, scope: !3
line: 0, scope: !3
line: 5, column: 6, scope: !5, $(call 7 '!3')
line: 5, column: 6, scope: !5, $(call 7 '!3')
line: 5, column: 6, scope: !5, $(call 8 '!3')
line: 0, scope: !5, $(call 9 '!3')
line: 1, column: 1, scope: !3, $(call 41 '!7' "$(call 10 '!3')")
END
expect_output 'src/a.c:2:2 src/a.c:3:1 src/a.c:20 src/a.c:20 src/a.c:7:1 src/a.c:8:1 src/a.c:9:1 src/a.c:1:1' \
    places a.ll
expect_output $'\ttwo();\n\t^' sed -n 2,3p stderr
expect_output 2 grep -c "^lib.h:5:6: note: in the inlined 'lib::inner()'" stderr
expect_contains "lib.h:30: note: in the inlined 'lib::inner()', where the compiler kept no line" stderr
expect_contains "/usr/include/none.h:41:1: note: inlined into 'system' here" stderr
expect_contains "src/a.c:10:1: note: inlined into 'f' here" stderr
expect_lacks -gline-tables-only stderr

# Two units share a header, and spell its path differently. No place is in the file that was compiled.
mkdir ir
chain="line: 42, column: 1, scope: !7, $(call 4 '!3')"
module a.c "$PWD/src" b.c <<<"$chain" >ir/b.ll
module ../src/./a.c "$PWD/ir" c.c <<<"$chain" | llvm-as -o ir/c.bc
expect_output src/a.c:4:1 places ir
expect_output src/a.c:4:1 places -j2 ir/c.bc ir/b.ll
(cd ir && expect_output "$(realpath ../src)/a.c:4:1: warning: slow [fenced]" warnings 1 llrw lint -r ../fence.llrw b.ll)

# Sources that were compiled elsewhere are looked for here.
module src/a.c /no/such/folder <<<'line: 3, column: 1, scope: !3' >moved.ll
expect_output src/a.c:3:1 places moved.ll
expect_contains three stderr

sed 's/^!0 = \(.*\))$/!0 = \1, globals: !{!9})/' moved.ll >global.ll
cat >>global.ll <<'END'
@_ZN3app5countE = global i32 0, !dbg !9
!9 = !DIGlobalVariableExpression(var: !90, expr: !DIExpression())
!90 = distinct !DIGlobalVariable(name: "count", scope: !0, file: !1, line: 2, isDefinition: true,
    type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))
END
cat >where.lua <<'END'
return function(module)
  for fence in module:find("fence") do llrw.warn("instruction", fence) end
  llrw.warn("function", module:get("f"))
  llrw.warn("variable", module:get("_ZN3app5countE"))
  llrw.warn("module")
end
END
expect_output 'src/a.c:3:1: warning: instruction [where.lua]
src/a.c:20: warning: function [where.lua]
src/a.c:2: warning: variable [where.lua]
global.ll: warning: module [where.lua]' warnings 1 llrw lint -r where.lua global.ll
expect_contains "in 'app::count'" stderr
