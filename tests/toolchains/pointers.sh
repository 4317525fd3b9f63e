# shellcheck shell=bash
# Every build reads both kinds of pointer, and none converts typed ones silently.
echo 'declare void @f(ptr, i8) ; a * in a comment' >opaque.ll
llrw run opaque.ll >out.ll 2>said
expect_contains 'declare void @f(ptr, i8)' out.ll
expect_lacks warning said

echo 'declare void @f(i32*)' >typed.ll
llrw run typed.ll >out.ll 2>said
if ((LLVM_MAJOR == 14)); then
    expect_contains 'i32*' out.ll
    expect_lacks warning said
else
    expect_contains "warning: LLVM $LLVM_MAJOR turns this module's typed pointers into 'ptr'" said
fi
