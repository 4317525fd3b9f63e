# shellcheck shell=bash
# Shared by the tests that load the plugin or the library into another program.
[[ -f $BUILD_DIR/lib/libllrw-$LLVM_MAJOR.so ]] || missing "a shared LLVM"
! grep -q "^LLRW_SANITIZE:BOOL=ON" "$BUILD_DIR/CMakeCache.txt" || skip "the host has no sanitizer"
unset LLRW_{START_RULES,RULES,LTO_RULES,PLATFORM,OPTIONS}

plugin=$BUILD_DIR/lib/llrw-plugin-$LLVM_MAJOR.so

# compile ARG...: clang with the plugin, ready for its flags.
compile() {
    "clang-$LLVM_MAJOR" -fplugin="$plugin" -fpass-plugin="$plugin" "$@"
}

# write_step FILE DIGIT: a script that makes each call mark(N) into mark(10 * N + DIGIT), so that
# the number spells which scripts ran, in what order and how often.
write_step() {
    cat >"$1" <<END
return function(module)
  for fn in module:functions() do
    for call in fn:instructions("call") do
      if call.callee and call.callee.name == "mark" then
        call:set_operand(1, call:operand(1).number * 10 + $2)
      end
    end
  end
end
END
}

# write_mark FILE: the C of a mark that prints its number.
write_mark() {
    printf '%s\n' '#include <stdio.h>' 'void mark(int n) { printf("%d\n", n); }' >"$1"
}
