# shellcheck shell=bash
# llrw test lists the rules that no test fires, and passes all the same.
# folds OPCODE UNIT
folds() {
    printf '%s\n' 'test folds {' 'define i8 @f(i8 %x) {' "%r = $1 i8 %x, $2" 'ret i8 %r' '}' '=>' \
        'define i8 @f(i8 %x) {' 'ret i8 %x' '}' '}'
}
cat >units.llrw <<'END'
for ($op, $unit) in (add, 0), (mul, 1) {
  rule unit { %r = $op %x, $unit => %r = %x }
}
END
folds add 0 >>units.llrw
expect_output $'units.llrw:2: no test fires unit[mul, 1]\n1 passed, 0 failed' llrw test units.llrw
llrw test --json units.llrw >out
grep -q '"kind": *"unfired", *"rule": *"unit\[mul, 1\]"' out || fail "no unfired rule in JSON"

# An import that is not under test is not listed, but what fires its rules counts.
printf '%s\n' 'import "units"' 'rule own { %r = or %x, 0 => %r = %x }' >user.llrw
folds mul 1 >>user.llrw
expect_output $'user.llrw:2: no test fires own\n1 passed, 0 failed' llrw test user.llrw
llrw test "$PWD/units.llrw" "$PWD/user.llrw" >out
expect_lacks 'unit[' out

llrw test std/peephole std/float std/vector "$SOURCE_DIR"/rules/examples/*.llrw >out
expect_lacks 'no test fires' out
