# shellcheck shell=bash
# --fuel, --only and --skip.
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
left() { llrw run -r r.llrw in.ll "$@" | awk '$3 == "add" || $3 == "mul" { printf "%s", $3 }'; }
expect_output addmul left --fuel 0
[[ $(left --fuel 1) == ??? ]] || fail "--fuel 1 is not one rewrite"
expect_output '' left --fuel 2
expect_output mul left --only 'add_*'
expect_output add left --skip add_zero
expect_output mul left --only add_zero,double --skip double
expect_error "did you mean 'double'" left --only doubel
