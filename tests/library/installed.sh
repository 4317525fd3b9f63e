# shellcheck shell=bash
# Separate projects build against a moved installation, with CMake and with pkg-config.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool pkg-config nm cc
cmake --install "$BUILD_DIR" --prefix "$PWD/prefix" >log
mv prefix moved

nm -D --defined-only moved/lib/libllrw.so | awk '{ print $3 }' | sort >exported
sed -n 's/^LLRW_API .*\(llrw_[a-z_]*\)(.*/\1/p' moved/include/llrw/llrw.h | sort | diff - exported

cmake -S "$SOURCE_DIR/tests/library/example" -B example -DCMAKE_PREFIX_PATH="$PWD/moved" \
    -DLLVM_DIR="$(llvm-config --cmakedir)" >log
cmake --build example >log
echo 'rule zero { %r = add %x, 0 => %r = %x }' >moved/share/llrw/rules/only_installed.llrw
echo 'define i8 @f(i8 %a) { %b = add i8 %a, 0  ret i8 %b }' | llvm-as -o in.bc
example/embed only_installed dg2 in.bc in.bc >out.ll
expect_output 2 grep -c 'ret i8 %a' out.ll
expect_error absent example/embed absent dg2 in.bc
expect_error nowhere example/embed only_installed nowhere in.bc

read -ra flags <<<"$(PKG_CONFIG_PATH=moved/lib/pkgconfig pkg-config --cflags --libs llrw) \
    $(llvm-config --cflags --ldflags --libs | paste -sd ' ')"
cc "$SOURCE_DIR/tests/library/reuse.c" "${flags[@]}" -o reuse
mkdir folder
cat >folder/talk.lua <<'END'
local n = llrw.option { name = "n", default = 1, help = "a number" }
local runs = 0
return function()
  runs = runs + 1
  print("run " .. runs)
  llrw.warn("careful")
  llrw.remark("seen", { n = n })
end
END

LD_LIBRARY_PATH=moved/lib ./reuse >heard
expect_contains " $LLVM_MAJOR" <(head -n 1 heard)
expect_output 'ok ok ok failed ok failed' paste -sd ' ' <(grep -x 'ok\|failed' heard)
expect_output 4 grep -cx 'severity 3: run 1' heard
expect_output 4 grep -c 'severity 1: .*careful' heard
expect_output 3 grep -cx 'remark: seen {"n":1}' heard
expect_contains 'remark: seen {"n":2}' heard
expect_contains "severity 0: unknown option 'unknown'" heard
expect_contains 'failed to load' heard
expect_contains 'prepared 1' heard
expect_output 'read folder/talk.lua' grep '^read' heard
expect_contains 'unknown 1 0 0' heard
