# shellcheck shell=bash
# --watch runs after each save, and outlives broken and missing files.
# shellcheck source=tests/cli/two_rewrites.bash
source "$SOURCE_DIR/tests/cli/two_rewrites.bash"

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

# Imported IR is followed too, from before it exists.
save later.llrw 'import ir "twice.ll"
rule double { %r = mul %x, 2 => %r = call @twice(%x) }'
await twice.ll log
for first in 'add i8 %x, %x' 'shl i8 %x, 1'; do
    save twice.ll "define i8 @twice(i8 %x) { %r = $first  ret i8 %r }"
    await "$first" out.ll
done
