# shellcheck shell=bash
# Help, the version, and arguments that make no sense.
llrw --help >help
for command in run test list; do
    expect_contains "  $command " help
    llrw "$command" --help >"$command.help"
    expect_contains "usage: llrw $command" "$command.help"
    while read -r flag; do
        expect_contains "\`$flag" "$SOURCE_DIR/docs/cli.md"
    done < <(awk '/^  -/ && $1 != "--help" { print $1 }' "$command.help")
done
expect_contains --out-dir run.help
expect_lacks --out-dir test.help

llrw --version >version
grep -Eq "^llrw [0-9]+\.[0-9]+\.[0-9]+ \(LLVM $LLVM_MAJOR\." version

expect_error 'usage: llrw' llrw
expect_error "did you mean 'list'" llrw lisst
expect_error "did you mean '--platform'" llrw run --platfrom dg2
expect_error '-o needs its FILE' llrw run -o
expect_error 'whole number' llrw run --max-rewrites -1
expect_error 'no rules' llrw test

mkdir other
touch a.ll other/a.ll
run() { llrw run -r igc/proceed "$@"; }
expect_error 'no input' run
expect_error 'choose one of' run a.ll -i -o out
expect_error '-o takes one input' run a.ll other/a.ll -o out
expect_error 'the same file' run a.ll other/a.ll --out-dir out
expect_error 'standard input' run -i - </dev/null
expect_error '--emit takes' run a.ll --emit asm -o out
[[ ! -e out ]] || fail "a refused command made its output"
