# shellcheck shell=bash
# --stats sums over the inputs.
cat >r.llrw <<'EOF'
rule add_zero { %r = add %x, 0 => %r = %x }
rule double { %r = mul %x, 2 => %r = shl %x, 1 }
EOF
cat >in.ll <<'EOF'
define i8 @f(i8 %a) {
  %b = add i8 %a, 0
  %c = mul i8 %b, 2
  ret i8 %c
}
EOF
cp in.ll again.ll
llrw run -r r.llrw in.ll again.ll --stats --out-dir out --remarks remarks 2>stats
grep -Eq '^ +2 +2 +[0-9.]+  add_zero$' stats || fail "$(cat stats)"
[[ ! -s remarks ]] || fail "the counts are among the remarks"
llrw run -r r.llrw in.ll --stats --diff --json --skip add_zero >/dev/null 2>stats
expect_contains '"kind": "stats", "rule": "double", "tried": 1, "fired": 1' stats
expect_lacks add_zero stats
