# shellcheck shell=bash
# shellcheck disable=SC2016 # rules have $names
# `warn` in a result: its text, and that each command gives it once.
# shellcheck source=tests/lint/common.bash
source "$SOURCE_DIR/tests/lint/common.bash"

cat >in.ll <<'END'
declare void @_ZN3app4copyEi(i8, i32)
define i8 @_ZN3app3runEv(i8 %x) {
  %1 = add i8 %x, -3
  %2 = mul i8 %1, 1
  %3 = mul i8 %2, 1
  call void @_ZN3app4copyEi(i8 %x, i32 7)
  ret i8 %3
}
END

# says RULE: the texts of its warnings.
says() {
    echo "$1" >r.llrw
    warnings 0 llrw run -r r.llrw in.ll | sed 's/^in.ll: warning: \(.*\) \[r\]$/\1/'
}
expect_output '%1 is %x + -3 in i8' says 'rule r { %r = add $T %x, $c => warn "{%r} is {%x} + {$c} in {$T}" }'
expect_output 'app::copy(int)' says 'rule r { call @"{$f}"(...) => warn "{$f}" }'
expect_output 'app::copy(int): %x, 7' says 'rule r { call %f(%xs...) => warn "{%f}: {%xs...}" }'
expect_output '{} {a} {$c} {-3} "%s"' says 'rule r { add _, $c => warn "{} {a} \7B$c} {{$c}} \22%s\22" }'
expect_output 'add i8 a b' says 'for ($op, $T, $s) in (add, i8, "a b") { rule r { $op $T _, _ => warn "{$op} {$T} {$s}" } }'
expect_output $'3\nb' says 'rule r { add _, $c => let $n = 0 - $c warn "{$n}" warn "b" }'
expect_output '%1' says 'rule r { %r = add _, $c => %r = $c warn "{%r}" }'
expect_contains 'mul i8 -3, 1' stdout
# 300 does not fit an i8, so there is no rewrite.
expect_output '' says $'rule r { %r = add %x, _ =>\n warn "no"\n %r = sub %x, 300 }'

# Without lines, equal warnings are told apart by their roots; the hint comes once.
echo 'rule r { mul _, _ => warn "m" }' >only.llrw
twice=$'in.ll: warning: m [r]\nin.ll: warning: m [r]'
expect_output "$twice" warnings 0 llrw run -r only.llrw in.ll --trace --fuel 1 --diff
expect_output '' cat stdout
expect_lacks 'rewrite 1' stderr
expect_output 2 grep -c "in.ll: note: in 'app::run()'" stderr
expect_output 1 grep -c -e -gline-tables-only stderr
expect_output "$twice" warnings 0 llrw run -r only.llrw -r only.llrw in.ll --preserve
cmp stdout in.ll

# The second rule causes another sweep, and takes the roots that the first has warned of.
cat >both.llrw <<'END'
rule seen { %r = $op _, _ => warn "{$op} {%r}" }
rule unit { %r = mul %x, 1 => %r = %x warn "gone" }
END
llrw check both.llrw
for flags in '' --diff --preserve '--preserve --diff' '--stats -j2'; do
    # shellcheck disable=SC2086
    warnings 0 llrw run -r both.llrw in.ll $flags >said
    expect_output 'add mul gone mul gone' paste -sd ' ' <(cut -d ' ' -f 3 said)
done
expect_lacks mul stdout
warnings 0 llrw bisect -r both.llrw in.ll -- grep -q mul >said
expect_output 'add mul gone mul gone' paste -sd ' ' <(cut -d ' ' -f 3 said)
expect_contains 'after rewrite 2 of 2: unit' stdout

# A text this large is rewritten on trial in other processes first.
{ cat in.ll && seq -f 'define i8 @g%g(i8 %%x) {
  %%r = mul i8 %%x, %%x
  ret i8 %%r
}' 6000; } >large.ll
for flags in -j2 '--preserve -j2'; do
    # shellcheck disable=SC2086
    warnings 0 llrw run -r both.llrw --only unit large.ll $flags >said
    expect_output 2 grep -c gone said
done

llrw why -r only.llrw r in.ll >stdout 2>stderr
expect_contains "'r' fires 2 times" stdout
expect_output '' cat stderr

printf 'test t {\n%s\n=>\n unchanged\n}\n' "$(cat in.ll)" >>only.llrw
expect_output '' warnings 0 llrw test only.llrw
expect_output '1 passed, 0 failed' cat stdout

need_tool z3
echo 'rule wrong { %r = mul %x, 2 => %r = %x warn "w" }' >>both.llrw
expect_status 1 llrw prove both.llrw --widths 4 --lanes 2 >stdout
expect_contains 'it only warns' stdout
expect_contains '1 proved, 1 refuted, 0 unknown, 1 skipped' stdout
