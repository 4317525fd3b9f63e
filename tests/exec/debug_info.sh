# shellcheck shell=bash
# Copies of a module with debug info are equal, so a diff shows only what the rules did.
# shellcheck source=tests/exec/common.bash
source "$SOURCE_DIR/tests/exec/common.bash"
need_tool "clang-$LLVM_MAJOR"
echo 'int f(int *p, int x) { *p = x * 3; return x + *p / 7; }' >f.c
echo 'rule never { %r = urem %x, 12345 => %r = %x }' >never.llrw
"clang-$LLVM_MAJOR" -O2 -g -c -emit-llvm f.c
expect_output "" llrw exec --diff -r never.llrw -- opt -passes=verify -disable-output f.bc
expect_output "" llrw exec --against VerifierPass -r never.llrw -- opt -passes=verify -disable-output f.bc
