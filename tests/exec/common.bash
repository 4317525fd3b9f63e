# shellcheck shell=bash
# Shared by the tests of `llrw exec`.
[[ -f $BUILD_DIR/lib/llrw/llrw-preload.so ]] || missing "a shared LLVM"

# A sanitized hook needs its runtime in the host, whose own leaks are not ours.
if grep -q "^LLRW_SANITIZE:BOOL=ON" "$BUILD_DIR/CMakeCache.txt"; then
    LD_PRELOAD=$(cc -print-file-name=libasan.so)
    export LD_PRELOAD ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:$ASAN_OPTIONS
fi

# ocloc opens its libraries with RTLD_DEEPBIND, which AddressSanitizer refuses.
need_igc() {
    need_llvm 14
    need_tool ocloc
    [[ -z ${LD_PRELOAD:-} ]] || skip "not under the sanitizers"
}

# Writes swap.llrw, and in.ll, whose one xor it turns into an or.
write_swap() {
    echo 'rule swap { %r = xor %x, %y => %r = or %x, %y }' >swap.llrw
    cat >in.ll <<'END'
define i32 @f(i32 %a, i32 %b) {
  %r = xor i32 %a, %b
  ret i32 %r
}
END
}

# build_host NAME SOURCE [FLAG...]: compiles a program of this folder against the shared LLVM.
build_host() {
    local compiler=(cc -std=c11) flags
    [[ $2 != *.cpp ]] || compiler=(c++ -std=c++17 -fno-rtti)
    read -ra flags <<<"$(llvm-config --ldflags --link-shared --libs | xargs)"
    LD_PRELOAD='' "${compiler[@]}" -D_GNU_SOURCE -isystem "$(llvm-config --includedir)" -o "$1" \
        "$SOURCE_DIR/tests/exec/$2" "${@:3}" "${flags[@]}" -pthread
}
