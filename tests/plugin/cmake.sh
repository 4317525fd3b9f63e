# shellcheck shell=bash
# llrw_target_rules from a moved installation: what runs, and what each edit rebuilds.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool "clang-$LLVM_MAJOR" ninja make
has_lto=$((LLVM_MAJOR >= 15))
((!has_lto)) || need_tool "ld.lld-$LLVM_MAJOR"
cmake --install "$BUILD_DIR" --prefix "$PWD/prefix" >log
mv prefix 'moved, prefix'
export LLRW_RULES=absent LLRW_OPTIONS=absent # which must not reach the build

write_project() {
    mkdir -p 'my source/my rules' 'my source/sub'
    cd 'my source' || exit
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(user C)
find_package(llrw REQUIRED)
add_library(mark STATIC mark.c)
add_executable(program main.c)
target_compile_options(program PRIVATE -O2 -Wall -Werror)
target_link_libraries(program PRIVATE mark)
if(LTO)
  target_link_options(program PRIVATE LINKER:--thinlto-cache-dir=cache)
  set(lto LTO_RULES link.lua LTO_MODE ${LTO})
endif()
llrw_target_rules(program START_RULES copies.llrw RULES copies.llrw end ${lto}
  PLATFORM chip.lua OPTIONS "word=a [b; \"c\"=\\d" SEARCH_FOLDERS "my rules")
add_subdirectory(sub)
END
    echo 'target_sources(program PRIVATE other.c)' >sub/CMakeLists.txt
    write_mark mark.c
    cat >main.c <<'END'
#include <string.h>
void mark(int), other(void);
char buffer[8];
int main(void) { strcpy(buffer, "abc"); other(); }
END
    echo 'void mark(int); void other(void) { mark(9); }' >sub/other.c
    # This runs at both ends, and marks each call of strcpy that it sees.
    echo 'import "odd; [#$ name"' >copies.llrw
    cat >'my rules/odd; [#$ name.llrw' <<'END'
rule copies {
  %r = call @strcpy(%to, %from)
=>
  call void @mark(i32 5)
  %r = %to
}
END
    cat >'my rules/end.lua' <<'END'
local word = llrw.option { name = "word", default = "" }
assert(word == [[a [b; "c"=\d]], word)
local first = require("first")
return function(module)
  first(module)
  require(llrw.platform.second)(module)
end
END
    echo 'return { second = "second" }' >chip.lua
    write_step 'my rules/first.lua' 1
    write_step 'my rules/second.lua' 2
    write_step 'my rules/third.lua' 3
    write_step link.lua 7
    cd ..
}

# builds COMPILES LINKS NUMBER...: how many of the program's files are compiled, whether it is
# linked, and what it then prints, but for the digit of the link's script.
builds() {
    cmake --build 'my build' >log 2>&1 || fail "$(cat log)"
    expect_output "$1 $2" awk '/Building.*program.dir/ { c++ } /Linking C exec/ { l++ }
        END { print c + 0, l + 0 }' log
    shift 2
    expect_output "$(printf '%s\n' "${@/%/$link_digit}")" 'my build/program'
}

for generator in Ninja 'Unix Makefiles'; do
    rm -rf 'my source' 'my build'
    write_project
    mode='' link_digit=''
    ((!has_lto)) || link_digit=7 mode=$([[ $generator == Ninja ]] && echo FULL || echo THIN)
    cmake -S 'my source' -B 'my build' -G "$generator" -DCMAKE_C_COMPILER="clang-$LLVM_MAJOR" \
        -DCMAKE_PREFIX_PATH="$PWD/moved, prefix" -DLTO="$mode" >log
    builds 2 1 512 912
    builds 0 0 512 912
    cmake 'my build' >log
    write_step 'my source/my rules/third.lua' 4 # which nothing reads yet
    builds 0 0 512 912

    write_step 'my source/my rules/first.lua' 3
    builds 2 1 532 932
    write_step 'my source/my rules/second.lua' 5 # required only once a module is there
    builds 2 1 535 935
    echo 'return { second = "third" }' >'my source/chip.lua'
    builds 2 1 534 934
    write_step 'my source/my rules/third.lua' 6 # with no build since it was first read
    builds 2 1 536 936
    sed -i 's/i32 5/i32 4/' 'my source/my rules/odd'*
    builds 2 1 436 936
    if ((has_lto)); then
        write_step 'my source/link.lua' 8
        link_digit=8
        builds 0 1 436 936
    fi
    builds 0 0 436 936

    rm 'my source/my rules/odd'*
    ! cmake --build 'my build' >log 2>&1 || fail "built without an imported file"
    expect_contains "cannot find the rules 'odd" log
    echo >'my source/copies.llrw'
    builds 2 1 936
    builds 0 0 936
    # CMake's Makefiles never forget a dependency, so there the deleted file keeps the check running.
    [[ $generator != Ninja ]] || expect_contains 'no work to do' log
done
