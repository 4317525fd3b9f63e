# shellcheck shell=bash
# Linking and passes inside a compiler: by the plugin, which is a user of the library, and by exec.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool "clang-$LLVM_MAJOR"

cat >main.c <<'END'
#include <stdio.h>
int main(int count, char **words) { printf("%d\n", (count + 89) ^ 112); }
END
emulated() {
    expect_lacks '= xor' "$1"
    expect_lacks '@emulated' "$1"
    expect_output 42 lli "$1"
}
LLRW_RULES=examples/emulate_xor compile -g -S -emit-llvm main.c -o plugin.ll
emulated plugin.ll

"clang-$LLVM_MAJOR" -S -emit-llvm main.c
llrw exec -r examples/emulate_xor -- opt -passes=verify -S main.ll -o exec.ll
emulated exec.ll

echo 'steps { passes "nosuch" }' >bad.llrw
message="bad.llrw:1:9: "
expect_error "${message}error: LLVM $LLVM_MAJOR's passes: unknown pass name 'nosuch'" \
    llrw exec -r bad.llrw -- opt -passes=verify -disable-output main.ll
# As the CMake function checks rules.
LLRW_RULES=bad.llrw expect_status 1 compile -mllvm -llrw-load-only=llrw -c main.c 2>stderr
expect_contains "${message}LLVM $LLVM_MAJOR's passes: unknown pass name 'nosuch'" stderr

# The CMake function rebuilds when an imported file changes.
need_tool ninja
cmake --install "$BUILD_DIR" --prefix "$PWD/prefix" >log
cp "$SOURCE_DIR"/rules/examples/emulate_xor.{llrw,ll} .
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(user C)
find_package(llrw REQUIRED)
add_executable(program main.c)
llrw_target_rules(program RULES emulate_xor.llrw)
END
cmake -B build -G Ninja -DCMAKE_C_COMPILER="clang-$LLVM_MAJOR" -DCMAKE_PREFIX_PATH="$PWD/prefix" >log
ninja -C build >log
expect_output 42 build/program
sed -i 's/= sub/= add/' emulate_xor.ll
ninja -C build >log
expect_output $((90 + 112)) build/program
