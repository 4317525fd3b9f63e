# shellcheck shell=bash
# An installation finds its own data, wherever it is moved and called from.
cmake --install "$BUILD_DIR" --prefix "$PWD/prefix" >log
mv prefix moved
echo 'rule zero { %r = add %x, 0 => %r = %x }' >moved/share/llrw/rules/only_installed.llrw
mkdir elsewhere
cd elsewhere || exit
ln -s ../moved/bin/llrw link
cat >in.ll <<'END'
define i8 @f(i8 %a) { %b = add i8 %a, 0  ret i8 %b }
!igc.functions = !{!0}
!0 = !{i8 (i8)* @f, !{!{!"function_type", i32 0}}}
END
for binary in ../moved/bin/llrw "../moved/bin/llrw-$LLVM_MAJOR" ./link; do
    "$binary" run -r only_installed -r igc/implicit_args --platform dg2 in.ll >out.ll
    expect_contains 'ret i8 %a' out.ll
    expect_contains implicit_arg_desc out.ll
done
