# shellcheck shell=bash
# Messages about inputs that name the true cause.
# shellcheck source=tests/cli/capped.bash
source "$SOURCE_DIR/tests/cli/capped.bash"

printf 'declare void @f(ptr, i32*)\n' >mixed.ll
llrw run -r zero.llrw mixed.ll -o out.ll 2>stderr
expect_contains "the file mixes them with 'ptr'" stderr
printf 'declare void @ptr(i32* %%ptr) "a ptr b" ; ptr\n' >typed.ll
llrw run -r zero.llrw typed.ll -o out.ll 2>stderr
expect_lacks "mixes" stderr

printf 'test t {\n  declare void @f() nosuchattribute\n=>\n  unchanged\n}\n' | cat zero.llrw - >newer.llrw
! llrw test newer.llrw >stdout 2>stderr || fail "the test passed"
expect_contains "if the IR is newer" stderr
expect_lacks fragment stderr
if ((LLVM_MAJOR < 19)); then
    printf 'test t {\n  @p = global ptr getelementptr inbounds nuw (i8, ptr @p, i64 1)\n=>\n  unchanged\n}\n' |
        cat zero.llrw - >newer.llrw
    ! llrw test newer.llrw >stdout 2>stderr || fail "the test passed"
    expect_contains "this IR is newer than LLVM $LLVM_MAJOR" stderr
fi
printf '  ret void\n' >part.ll
expect_error fragment llrw run -r zero.llrw part.ll

printf 'define void @g() {\n  ret void\n}\n' >other.ll
expect_status 1 llrw find 'add _, _' --function nosuch in.ll other.ll 2>stderr
expect_contains "warning: no input defines a function 'nosuch'" stderr
expect_status 1 llrw find 'add _, _' --function g in.ll other.ll 2>stderr
expect_lacks warning stderr

is_sanitized && exit 0 # whose shadow memory allows no cap
# A sound file of 12 MB, which takes more than the cap to read.
generate "'define void @f() {\n' + 'fence acquire\n' * 900000 + 'ret void\n}'" >large.ll
capped() { (ulimit -d 60000 && exec "$binary" "$@"); }
capped run -r zero.llrw in.ll -o out.ll
expect_error "large.ll: error: out of memory: reading this file" capped run -r zero.llrw large.ll -o out.ll
