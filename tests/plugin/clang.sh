# shellcheck shell=bash
# The plugin under clang, with and without optimization, keeps debug values and reports errors.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool "clang-$LLVM_MAJOR"
compile() {
    "clang-$LLVM_MAJOR" -fpass-plugin="$plugin" -g "$@" in.c
}
debug_values() {
    grep -cE '#dbg_|call void @llvm\.dbg\.' "$1"
}

echo 'int f(int a, int b) { int c = a ^ b; return c; }' >in.c
echo 'rule swap { %r = xor %x, %y => %r = or %x, %y }' >swap.llrw
cat >broken.lua <<'END'
return function(module)
  for fn in module:functions() do
    for inst in fn:instructions("ret") do inst:erase() end
  end
  error("gave up")
end
END
for level in -O0 -O2; do
    compile $level -S -emit-llvm -o plain.ll
    expect_contains ' = xor ' plain.ll
    LLRW_RULES='swap.llrw;examples/trace_entries' compile $level -S -emit-llvm -o out.ll
    expect_contains ' = or ' out.ll
    expect_contains '@puts' out.ll
    expect_output "$(debug_values plain.ll)" debug_values out.ll
    opt -passes=verify -disable-output out.ll

    LLRW_RULES=broken.lua expect_status 1 compile $level -c -o out.o 2>stderr
    expect_contains 'error: broken.lua:' stderr
    expect_contains '1 error generated' stderr
    [[ ! -e out.o ]] || fail "an object file after an error"
done
