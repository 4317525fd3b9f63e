# shellcheck shell=bash
# llrw test --only, and a file with no tests.
# folds NAME INSTRUCTIONS: they end in %r, which should become %x.
folds() {
    echo "test $1 { define i8 @f(i8 %x) { $2  ret i8 %r } => define i8 @f(i8 %x) { ret i8 %x } }"
}
{
    cat <<'END'
import lua "noisy" as noisy
rule zero { %r = add %x, 0 => %r = %x }
rule one { %r = mul %x, 1 => %r = %x }
rule idle { %r = shl %x, 0 => %r = %x }
for $op in or, xor {
  rule unit {
    %r = $op %x, 0
    where noisy.agree()
  =>
    %r = %x
  }
}
END
    folds adds '%r = add i8 %x, 0'
    folds adds_and_muls '%a = add i8 %x, 0  %r = mul i8 %a, 1'
    folds ors '%r = or i8 %x, 0'
    folds xors '%r = xor i8 %x, 0'
    folds fails '%r = sub i8 %x, 0'
} >a.llrw
echo 'return { agree = function() print("asked") return true end }' >noisy.lua
{ echo 'rule other { %r = sub %x, 0 => %r = %x }' && folds one '%r = sub i8 %x, 0'; } >b.llrw

# picks TESTS NAMES [FILE]
picks() {
    llrw test --json --only "$2" a.llrw "${@:3}" >out 2>messages
    expect_output "$1" xargs < <(sed -n 's/^{"kind": "test", "name": "\([a-z_]*\)".*/\1/p' out)
    expect_lacks unfired out
}
picks adds adds
picks 'adds adds_and_muls ors' 'ors,add*'
picks 'adds adds_and_muls' zero
expect_lacks asked messages
picks adds_and_muls one # which passes only if `zero` runs too
picks one one b.llrw    # a test's name comes first, in whichever file
picks 'ors xors' unit
picks 'adds xors' 'unit[xor],adds'
expect_output 1 grep -c asked messages
expect_status 1 llrw test --only fails a.llrw >out
expect_contains '0 passed, 1 failed' out

expect_error "there is no test or rule 'xros'" llrw test --only adds,xros a.llrw
expect_contains "did you mean 'xors'?" stderr
expect_error "did you mean 'zero'?" llrw test --only zeor a.llrw
expect_error "'idle' picks nothing" llrw test --only idle a.llrw
# Nobody can tell which rules a broken test would fire.
folds broken 'nonsense' >>a.llrw
expect_error 'a.llrw:18' llrw test --only zero a.llrw >out
expect_contains 'ERROR in broken' out
picks adds adds

echo 'rule other { %r = sub %x, 0 => %r = %x }' >none.llrw
expect_output $'none.llrw:1: no test fires other\n0 passed, 0 failed' llrw test none.llrw 2>messages
expect_contains 'none.llrw: warning: this file has no tests' messages
folds beside '%r = sub i8 %x, 0' >none.test.llrw
llrw test none.llrw none.test.llrw 2>messages >out
expect_lacks 'no tests' messages

# What looks like a comment of LLVM's inside a string is compared too.
echo 'test t { @s = constant [9 x i8] c" ; predsA" => @s = constant [9 x i8] c" ; predsB" }' >string.llrw
expect_status 1 llrw test string.llrw >out
