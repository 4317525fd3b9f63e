# shellcheck shell=bash
# Every build reads both kinds of pointer, and none converts typed ones silently.
echo 'declare void @f(ptr, i8) ; a * in a comment' >opaque.ll
llrw run opaque.ll >out.ll 2>said
expect_contains 'declare void @f(ptr, i8)' out.ll
expect_lacks warning said

echo 'declare void @f(i32*)' >typed.ll
llrw run typed.ll >out.ll 2>said
if ((LLVM_MAJOR <= 16)); then
    expect_contains 'i32*' out.ll
    expect_lacks warning said
    for kind in typed opaque; do
        llrw run $kind.ll -o $kind.bc
        llrw run $kind.bc >$kind.out.ll
    done
    expect_contains 'i32*' typed.out.ll
    expect_contains '@f(ptr, i8)' opaque.out.ll
else
    expect_contains "warning: LLVM $LLVM_MAJOR turns this module's typed pointers into 'ptr'" said
fi
