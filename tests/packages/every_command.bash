# shellcheck shell=bash
# Runs each command of an installed llrw on a small input. A new command needs a `try_` function here.
# Each starts in a folder with the files of write_samples, and finds the program in $llrw.

write_samples() {
    echo 'define i8 @f(i8 %a) { %b = add i8 %a, 0  ret i8 %b }' >in.ll
    echo 'rule zero { %r = add %x, 0 => %r = %x }' >zero.llrw
}

try_run() {
    "$llrw" run -r std/peephole in.ll >out
    expect_contains 'ret i8 %a' out
    # LLVM's passes are run by a program of their own.
    echo 'steps { passes "instsimplify" }' >passes.llrw
    "$llrw" run -r passes.llrw in.ll >out
    expect_contains 'ret i8 %a' out
}

try_exec() {
    "$llrw" exec -r zero.llrw -- opt -S -passes=verify in.ll >out
    expect_contains 'ret i8 %a' out
}

try_find() {
    expect_output 1 "$llrw" find --count 'add _, 0' in.ll
}

try_why() {
    echo 'rule one { %r = add %x, 1 => %r = %x }' >one.llrw
    "$llrw" why -r one.llrw one in.ll >out
    expect_contains '%b = add i8 %a, 0' out
}

try_check() {
    "$llrw" check std/peephole >out
    echo 'rule hidden { %r = add i8 %x, 0 => %r = %x }' >>zero.llrw
    expect_status 1 "$llrw" check zero.llrw >out 2>&1
    expect_contains hidden out
}

try_prove() {
    "$llrw" prove --widths 8 --lanes 1 zero.llrw >out
    expect_contains proved out
}

try_bisect() {
    "$llrw" bisect -r zero.llrw in.ll -- grep -q 'add i8' >out
    expect_contains 'rewrite 1 of 1: zero in @f' out
}

try_test() {
    "$llrw" test igc/cache_policy >out # with shipped scripts and platforms
    grep -qE '^[1-9][0-9]* passed, 0 failed' out || fail "$(cat out)"
}

try_list() {
    "$llrw" list >out
    expect_contains std/peephole out
    expect_contains dg2 out
}

try_fmt() {
    echo 'rule   zero { %r = add   %x,0 => %r = %x }' >untidy.llrw
    expect_status 1 "$llrw" fmt --check untidy.llrw >out 2>&1
    "$llrw" fmt untidy.llrw
    expect_contains 'add %x, 0' untidy.llrw
    "$llrw" fmt --check untidy.llrw
}

try_lsp() {
    local message
    for message in '"id":1,"method":"initialize","params":{"processId":null,"rootUri":null,"capabilities":{}}' \
        '"method":"initialized","params":{}' '"id":2,"method":"shutdown"' '"method":"exit"'; do
        message="{\"jsonrpc\":\"2.0\",$message}"
        printf 'Content-Length: %d\r\n\r\n%s' ${#message} "$message"
    done >requests
    "$llrw" lsp <requests >out
    expect_contains '"capabilities"' out
}

try_lint() {
    echo 'rule w { %r = add _, _ => warn "an addition" }' >warn.llrw
    expect_status 1 "$llrw" lint -r warn.llrw in.ll >out 2>&1
    expect_contains 'an addition' out
}

# run_every_command PROGRAM: an absolute path.
run_every_command() {
    local llrw=$1 commands command
    commands=$("$llrw" --help | sed -n 's/^  \([a-z][a-z-]*\)  .*/\1/p')
    grep -qx run <<<"$commands" || fail "cannot find the commands in 'llrw --help'"
    for command in $commands; do
        declare -F "try_$command" >/dev/null || fail "every_command.bash has no way to run 'llrw $command'"
        echo "llrw $command"
        mkdir "try-$command"
        (
            cd "try-$command" || exit
            write_samples
            "try_$command"
        )
    done
}
