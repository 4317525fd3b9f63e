# shellcheck shell=bash
# The installed plugin under opt: parameters, the environment and diagnostics.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
cmake --install "$BUILD_DIR" --prefix "$PWD/prefix" >log
mv prefix moved
run() {
    opt -load-pass-plugin="$PWD/moved/lib/llrw-plugin-$LLVM_MAJOR.so" -passes="$1" -S in.ll -o out.ll
}
refused() {
    expect_status 1 run "$1" 2>stderr
    expect_contains "$2" stderr
}

echo 'define i8 @f(i8 %a) { %b = add i8 %a, 0  ret i8 %b }' >in.ll
echo 'rule zero { %r = add %x, 0 => %r = %x }' >moved/share/llrw/rules/zero.llrw
cat >talk.lua <<'END'
local n = llrw.option { name = "n", default = 1, help = "a number" }
return function()
  llrw.warn("n is " .. n)
  llrw.remark("seen")
end
END
run 'llrw<zero;talk.lua;platform=dg2;n=7>,verify' 2>stderr
expect_contains 'ret i8 %a' out.ll
grep -q '^warning: .*n is 7' stderr
grep -q '^remark: seen' stderr
LLRW_RULES='zero;talk.lua' LLRW_PLATFORM=dg2 LLRW_OPTIONS=n=8 run llrw 2>stderr
expect_contains 'ret i8 %a' out.ll
expect_contains 'n is 8' stderr

echo 'rule broken { %r = ad %x, 0 => %r = %x }' >broken.llrw
refused 'llrw<broken.llrw;absent>' 'error: broken.llrw:1:'
expect_contains absent stderr
refused 'llrw<zero;platform=nowhere>' nowhere
refused 'llrw<zero;typo=1>' "unknown option 'typo'"
refused 'llrw<platform=dg2>' 'no rules'
