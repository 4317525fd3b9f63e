# shellcheck shell=bash
# llrw test: 0 if all pass, 1 if one fails, 2 if one cannot run.
with_expected() {
    cat <<END
rule zero { %r = add %x, 0 => %r = %x }
test drops_zero {
  define i8 @f(i8 %a) {
    %b = add i8 %a, 0
    ret i8 %b
  }
=>
  define i8 @f(i8 %a) {
    ret i8 $1
  }
}
END
}
with_expected %a >good.llrw
with_expected 7 >wrong.llrw
with_expected %nowhere >broken.llrw

expect_output '1 passed, 0 failed' llrw test good.llrw

expect_status 1 llrw test wrong.llrw good.llrw >out
expect_contains 'wrong.llrw:2: FAILED drops_zero' out
expect_contains '-  ret i8 7' out
expect_contains '+  ret i8 %a' out
expect_contains '1 passed, 1 failed' out

expect_error 'broken.llrw:9:12: error:' llrw test broken.llrw wrong.llrw
expect_error absent.llrw llrw test good.llrw absent.llrw
