# shellcheck shell=bash
# Writes r.llrw, with two rules, and in.ll, in which each fires once.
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
