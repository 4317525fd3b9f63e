# shellcheck shell=bash
# Puts every call of llrw under a cap on time and memory, and writes in.ll and zero.llrw.
need_tool python3 timeout
binary=$(command -v llrw)
is_sanitized() { grep -q '^LLRW_SANITIZE:BOOL=ON' "$BUILD_DIR/CMakeCache.txt"; }

llrw() (
    is_sanitized || ulimit -v 4000000
    exec timeout -s KILL "${SECONDS_ALLOWED:-120}" "$binary" "$@"
)

# generate EXPRESSION: prints a Python string.
generate() { python3 -c "print($1)"; }

printf 'define i32 @f(i32 %%x) {\n  %%r = add i32 %%x, 0\n  ret i32 %%r\n}\n' >in.ll
printf 'rule zero {\n  %%r = add %%x, 0\n=>\n  %%r = %%x\n}\n' >zero.llrw
