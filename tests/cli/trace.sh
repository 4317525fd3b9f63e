# shellcheck shell=bash
# --trace reports each rewrite once.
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
llrw run -r r.llrw in.ll --trace --diff --only double >/dev/null 2>trace
expect_output 'in.ll: rewrite 1: double in @f
  - %c = mul i8 %b, 2
  + %c = shl i8 %b, 1' cat trace
llrw run -r r.llrw in.ll --trace --json -o out.ll 2>trace
expect_output 2 grep -c '"kind": "rewrite"' trace
llrw run -r r.llrw in.ll --trace --color always -o out.ll 2>trace
expect_contains $'\033[31m- %b' trace
