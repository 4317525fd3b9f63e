# shellcheck shell=bash
# A release's C API and plugin: programs compiled with its header run with today's library.
# shellcheck source=tests/compatibility/common.bash
source "$SOURCE_DIR/tests/compatibility/common.bash"
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool nm cc

check() {
    local library=$BUILD_DIR/lib/libllrw-$LLVM_MAJOR.so.1 flags header
    sed -n 's/^LLRW_API .*\(llrw_[a-z_]*\)(.*/\1/p' include/llrw/llrw.h | sort >promised
    expect_contains llrw_run promised
    nm -D --defined-only "$library" | awk '{ print $3 }' | sort >exported
    expect_output '' comm -23 promised exported

    # C refuses a second declaration of a function with another type.
    { echo '#include <llrw/llrw.h>' && sed -n '/^LLRW_API/{:more; /;/!{N; b more}; p}' include/llrw/llrw.h; } >both.c
    cc -fsyntax-only -I "$SOURCE_DIR/include" both.c

    read -ra flags <<<"$(llvm-config --cflags --ldflags --libs | paste -sd ' ')"
    echo 'define i8 @f(i8 %a) { %b = add i8 %a, 0  ret i8 %b }' | llvm-as -o in.bc
    for header in "$PWD/include" "$SOURCE_DIR/include"; do
        cc -I "$header" tests/library/example/embed.c "$library" -Wl,-rpath,"$BUILD_DIR/lib" \
            "${flags[@]}" -o embed
        ./embed std/peephole dg2 in.bc >out.ll
        expect_contains 'ret i8 %a' out.ll
        expect_error "error: cannot find the rules 'absent'" ./embed absent dg2 in.bc
    done

    install_with_data "$SOURCE_DIR"
    run_released_tests tests/plugin/*.sh
}
for_each_release check
