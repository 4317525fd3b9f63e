# shellcheck shell=bash
# llrw test --watch follows imports, scripts, and a sibling that is yet to be written.
expect_error 'cannot read' llrw test --watch <(echo)

await() {
    for _ in {1..1200}; do
        ! grep -qsF -- "$1" log || return 0
        sleep 0.05
    done
    fail "no '$1' in: $(cat log)"
}
save() { echo "$2" >saving && mv saving "$1"; }

mkdir -p far/below
save far/below/all.llrw 'import "units"'
llrw test --watch far/below/all.llrw >log 2>&1 &
trap 'kill $!' EXIT
await 'failed; waiting'
save far/below/gate.lua 'return { is_open = function() return true end }'
save far/below/units.llrw 'import lua "gate" as gate
rule zero { %r = add %x, 0
  where gate.is_open() => %r = %x }'
await 'has no tests'
save far/below/units.test.llrw \
    'test t { define i8 @f(i8 %x) { %r = add i8 %x, 0  ret i8 %r } => define i8 @f(i8 %x) { ret i8 %x } }'
await '1 passed, 0 failed'
save far/below/gate.lua 'return { is_open = function() return false end }'
await '0 passed, 1 failed'
