# shellcheck shell=bash
# llrw_target_rules from the .deb's layout and the tarball, with C++ and a precompiled header.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
# shellcheck source=tests/packages/common.bash
source "$SOURCE_DIR/tests/packages/common.bash"
need_plain_build
need_tool clang++-14 dpkg ninja
make_package 'DEB;TGZ'
dpkg -x out/*.deb deb
mkdir tarball source
tar -xf out/*.tar.gz -C tarball --strip-components=1

cat >source/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(user CXX)
find_package(llrw REQUIRED)
add_executable(program main.cpp)
target_precompile_headers(program PRIVATE <cstdio>)
llrw_target_rules(program START_RULES step.lua RULES examples/trace_entries)
END
cat >source/main.cpp <<'END'
extern "C" void mark(int n) { std::printf("%d\n", n); }
int main() { mark(9); }
END
write_step source/step.lua 0
for prefix in deb/usr tarball; do
    rm -rf build
    cmake -S source -B build -G Ninja -DCMAKE_CXX_COMPILER=clang++-14 \
        -DCMAKE_PREFIX_PATH="$PWD/$prefix" -DCMAKE_CXX_FLAGS=-Werror >log
    for digit in 1 2; do
        write_step source/step.lua $digit
        cmake --build build >log || fail "$(cat log)"
        build/program >printed
        expect_contains main printed
        expect_output 9$digit tail -n 1 printed
    done
done
