# shellcheck shell=bash
# --watch runs after each save, and outlives broken and missing files.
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
expect_error 'standard input' llrw run -r r.llrw --watch -
expect_error 'which it watches' llrw run -r r.llrw --watch -i in.ll
expect_error 'which it watches' llrw run -r r.llrw --watch in.ll -o ./in.ll

await() {
    for _ in {1..600}; do
        ! grep -qsF -- "$1" "$2" || return 0
        sleep 0.1
    done
    fail "no '$1' in $2: $(cat log)"
}
save() { echo "$2" >saving && mv saving "$1"; }

llrw run -r r.llrw --watch in.ll -o out.ll 2>log &
trap 'kill $!' EXIT
await 'shl i8 %a, 1' out.ll
save r.llrw 'rule double { %r = mull %x, 2 => %r = %x }'
await 'failed; waiting' log
save r.llrw 'import "later"'
await later log
save later.llrw 'rule double { %r = mul %x, 2 => %r = add %x, %x }'
await 'add i8 %b, %b' out.ll
save in.ll "$(sed s/@f/@g/ in.ll)"
await @g out.ll
