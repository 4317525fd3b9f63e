# shellcheck shell=bash
# The tests of NAME.llrw may stand in NAME.test.llrw.
# folds NAME OPCODE UNIT
folds() {
    printf '%s\n' "test $1 {" 'define i8 @f(i8 %x) {' "%r = $2 i8 %x, $3" 'ret i8 %r' '}' '=>' \
        'define i8 @f(i8 %x) {' 'ret i8 %x' '}' '}'
}
cat >units.llrw <<'END'
rule zero { %r = add %x, 0 => %r = %x }
rule one { %r = mul %x, 1 => %r = %x }
rule idle { %r = or %x, 0 => %r = %x }
steps { once zero, one }
END
folds inside add 0 >>units.llrw
folds beside mul 1 >units.test.llrw
echo 'import "units"' >all.llrw

expected=$'units.llrw:3: no test fires idle\n2 passed, 0 failed'
expect_output "$expected" llrw test units.llrw
expect_output "$expected" llrw test units.test.llrw
expect_output "$expected" llrw test all.llrw
expect_output "$expected" llrw test units.llrw ./*.llrw

# They run the steps of units.llrw, which leave `idle` out.
folds not_run or 0 >units.test.llrw
expect_status 1 llrw test units.llrw >out
expect_contains 'units.test.llrw:1: FAILED not_run' out

# Only `llrw test` reads the file.
echo 'test {' >units.test.llrw
expect_error units.test.llrw:1 llrw test units.llrw
echo 'define void @f() { ret void }' >in.ll
llrw run -r units.llrw in.ll -o out.ll --depfile deps
expect_lacks units.test deps

# With rules of its own it is an ordinary file.
{ echo 'rule own { %r = xor %x, 0 => %r = %x }' && folds own xor 0; } >units.test.llrw
expect_output '1 passed, 0 failed' llrw test units.test.llrw
llrw test units.llrw >out
expect_contains '1 passed, 0 failed' out

llrw list >sets
expect_contains std/peephole/shifts sets
expect_lacks .test sets
count=$(cat "$SOURCE_DIR"/rules/std/peephole/*.llrw | grep -c '^test ')
expect_output "$count passed, 0 failed" llrw test std/peephole
