# shellcheck shell=bash
# llrw_target_rules refuses what would not run the rules.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool "clang-$LLVM_MAJOR" gcc g++ ninja
cmake --install "$BUILD_DIR" --prefix "$PWD/prefix" >log
mkdir source
echo 'int main(void) { return 0; }' | tee source/main.c >source/main.cpp
echo 'option known = 0' >source/rules.llrw
export CC=clang-$LLVM_MAJOR CXX=g++ CMAKE_PREFIX_PATH=$PWD/prefix

# try CALL: configures and builds a project that ends in CALL.
try() {
    cat >source/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(user C CXX)
find_package(llrw REQUIRED)
add_executable(program main.c)
add_executable(mixed main.cpp)
add_library(archive STATIC main.c)
$1
END
    { cmake -S source -B "build-$CC" -G Ninja && cmake --build "build-$CC"; } 2>&1 | tr -s ' \n' ' ' >log
}
refused() {
    ! try "$1" || fail "built with $1"
    expect_contains "$2" log
}

try 'llrw_target_rules(program RULES rules OPTIONS known=1)' || fail "$(cat log)"
refused 'llrw_target_rules(program RULES rules OPTIONS typo=1)' "unknown option 'typo'"
refused 'llrw_target_rules(mixed RULES rules)' "needs clang $LLVM_MAJOR for CXX too"
CC=gcc refused 'llrw_target_rules(program RULES rules)' \
    "needs clang $LLVM_MAJOR. The C compiler is GNU"
refused 'llrw_target_rules(nothing RULES rules)' "there is no target 'nothing'"
refused 'llrw_target_rules(program rules)' "expected one of START_RULES"
refused 'llrw_target_rules(program PLATFORM dg2)' 'no rules'
refused 'llrw_target_rules(program RULES rules PLATFORM dg2 pvc)' "not 'pvc'"
refused 'llrw_target_rules(program RULES rules LTO_MODE THIN)' 'goes with LTO_RULES'
refused 'llrw_target_rules(program RULES $<CONFIG>)' 'no generator expression'
refused $'llrw_target_rules(program RULES a)\nllrw_target_rules(program RULES b)' 'has rules already'
if ((LLVM_MAJOR == 14)); then
    refused 'llrw_target_rules(program LTO_RULES rules)' 'need clang 15 or later'
else
    refused 'llrw_target_rules(archive LTO_RULES rules)' "'archive' is not linked"
    refused $'set(LLRW_LLD /bin/true)\nllrw_target_rules(program LTO_RULES rules)' "need lld $LLVM_MAJOR"
fi

# With only another LLVM's plugin at hand, the message names that LLVM.
if [[ -z $(find /usr/lib /usr/local/lib -maxdepth 1 -name "llrw-plugin-$LLVM_MAJOR.so") ]]; then
    mv prefix/lib/llrw-plugin-{"$LLVM_MAJOR",99}.so
    refused 'llrw_target_rules(program RULES rules)' "needs clang 99. The C compiler is Clang $LLVM_MAJOR."
fi
