# shellcheck shell=bash
# The ways in which build systems name their sources and objects.
# shellcheck source=tests/lint/common.bash
source "$SOURCE_DIR/tests/lint/common.bash"
need_tool "clang-$LLVM_MAJOR"
echo 'rule banned { call @bad(...) => warn "größe" }' >banned.llrw

# Two files that debug info names alike are still two, with or without its checksums.
for version in 4 5; do
    for folder in x y; do
        mkdir -p $folder
        printf 'void bad(void);\nvoid in_%s(void) {\n  bad();\n}\n' $folder >$folder/util.c
        (cd $folder && "clang-$LLVM_MAJOR" -gdwarf-$version -ffile-prefix-map="$PWD"=. -c -emit-llvm util.c)
    done
    [[ $(warnings 1 llrw lint -r banned.llrw x y | wc -l) == 2 ]] || fail "a finding was lost"
done

# A build folder, under a prefix map, with the objects of LTO among others.
mkdir build
top=$PWD
(cd build && "clang-$LLVM_MAJOR" -g -flto -ffile-prefix-map="$top"=. -c "$top/x/util.c" -o lto.o &&
    "clang-$LLVM_MAJOR" -c "$top/y/util.c" -o native.o)
expect_status 1 llrw lint -r banned.llrw --format sarif build >log
expect_contains '"uri": "x/util.c"' log
expect_contains '"executionSuccessful": true' log

echo 'char *strcpy(char *, const char *), *__strcpy_chk(char *, const char *, long);
void f(char *a, char *b) { __strcpy_chk(a, b, 8); }' >fortified.c
"clang-$LLVM_MAJOR" -w -fno-builtin -c -emit-llvm fortified.c
expect_status 1 llrw lint -r examples/unbounded_strings fortified.bc 2>stderr
expect_contains "strcpy can overflow" stderr

# Through the plugin, no letter of a message is lost, and a script's warning has its line.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
LLRW_RULES=banned.llrw compile -g -c x/util.c 2>stderr
grep -qE 'util.c:3:3: warning: gr(öß|\\C3\\B6\\C3\\9F)e' stderr || fail "$(cat stderr)"
echo 'return function(m) for call in m:calls("bad") do llrw.warn("no", call) end end' >banned.lua
LLRW_RULES=banned.lua compile -g -c x/util.c 2>stderr
grep -qE 'util.c:3:3: @in_x: no( \[-W.*\])?$' stderr || fail "$(cat stderr)"
