# shellcheck shell=bash
# Shared by the tests of the packages.

need_plain_build() {
    need_llvm 14
    ! grep -qiE '^LLRW_SANITIZE:BOOL=(ON|1|TRUE|YES)' "$BUILD_DIR/CMakeCache.txt" || skip "not under the sanitizers"
}

# make_package GENERATOR: leaves it in ./out. Working out the dependencies would take most of the time.
make_package() {
    cpack --config "$BUILD_DIR/CPackConfig.cmake" -G "$1" -B "$PWD/out" \
        -D CPACK_DEBIAN_PACKAGE_SHLIBDEPS=OFF >log 2>&1 || fail "$(cat log)"
}

# check_installation PROGRAM PREFIX: both are absolute paths.
check_installation() {
    local file
    for file in man/man1/llrw.1 bash-completion/completions/llrw vim/vimfiles/{syntax,ftdetect}/llrw.vim; do
        [[ -f $2/share/$file ]] || fail "no share/$file"
    done
    for file in README {libLLVM,libstdc++,bison-skeleton}.txt common-licenses/GPL-3; do
        [[ -s $2/share/doc/llrw-14/licenses/$file ]] || ! command -v dpkg-query || fail "no notice $file"
    done
    [[ -z $(find "$2" -lname '/*' -o -xtype l) ]] || fail "a link is absolute or dangles"
    ! grep -rlF -e "$SOURCE_DIR/rules" -e "$SOURCE_DIR/lua" -e "$BUILD_DIR/" "$2" || fail "these name the checkout"

    mkdir elsewhere
    cd elsewhere || exit
    cat >in.ll <<'END'
define spir_kernel void @f() { ret void }
!igc.functions = !{!0}
!0 = !{void ()* @f, !{!{!"function_type", i32 0}}}
END
    "$1" run -r igc/all --platform dg2 in.ll >out.ll
    expect_contains implicit_arg_desc out.ll
    echo 'rule swap { %r = xor %x, %y => %r = or %x, %y }' >swap.llrw
    echo 'define i8 @g(i8 %a) { %b = add i8 %a, 0  %c = xor i8 %b, 1  ret i8 %c }' >host.ll
    "$1" exec -r std/peephole -r swap.llrw -- opt -S -passes=verify host.ll >out.ll
    expect_contains '%c = or i8 %a, 1' out.ll
    (
        set -a
        eval "$("$1" exec --print-env -r swap.llrw)"
        opt -S -passes=verify host.ll >out.ll
    )
    expect_contains '%c = or i8 %b, 1' out.ll
    "$1" run -r examples/emulate_xor host.ll >out.ll
    expect_contains '= sub i8' out.ll
    expect_lacks call out.ll
    # Without its own data, it must not find the checkout's.
    rm -r "$2/share/llrw/rules"
    expect_error igc/all "$1" run -r igc/all --platform dg2 in.ll
}
