# shellcheck shell=bash
# why names the true cause of each kind of near miss.
cat >in.ll <<'IR'
declare i8 @callee(i8)
define i8 @f(i8 %x, i8 %y, i8* %p) {
  %a = shl i8 %x, 3
  %b = lshr i8 %a, 2
  %c = icmp ult i8 %x, 7
  %d = sub i8 %x, %y
  %e = load volatile i8, i8* %p
  %g = call i8 @callee(i8 %b)
  %h = udiv i8 %e, 4
  %i = udiv i8 %g, %d
  ret i8 %i
}
IR
echo 'return { none = function() return nil end }' >lib.lua
cat >r.llrw <<'RULES'
import lua "lib" as lib
rule opcode { %r = lshr (mul %x, _), _ => %r = %x }
rule flags { %r = shl nuw %x, 3 => %r = %x }
rule constant { %r = shl %x, 4 => %r = %x }
rule width { %r = shl i16 %x, 3 => %r = %x }
rule predicate { %r = icmp slt %x, 7 => %r = false }
rule same { %r = sub %x, %x => %r = 0 }
rule variable { %r = sub %x, $c => %r = %x }
rule callee { %r = call @other(%x) => %r = %x }
rule arity { %r = call @callee(%x, _) => %r = %x }
rule access { %r = load i8, %p => %r = 0 }
rule computed { %r = lshr (shl %x, $m), ($m + 1) => %r = %x }
rule guard {
  %r = lshr (shl %x, $m), $n
  where $m ugt 1 && $m + 1 ult $n && $n ugt 0
=>
  %r = %x
}
rule absent {
  %r = shl %x, _
  let $c = lib.none(%x)
=>
  %r = $c
}
rule refused { %r = sub %x, %y => %r = add %x, 1000 }
rule nowhere { %r = fadd %x, _ => %r = %x }
RULES

# expect_cause RULE CAUSE TEXT: of the closest place.
expect_cause() {
    llrw why -r r.llrw --most 1 "$1" in.ll >out
    expect_contains "$3" out
    llrw why -r r.llrw --most 1 --json "$1" in.ll >json
    grep -Eq "\"cause\": ?\"$2\"" json || fail "the cause is not $2: $(cat json)"
}

expect_cause opcode opcode "expected 'mul', found '%a = shl i8 %x, 3'"
expect_cause flags flags "expected 'nuw'"
expect_cause constant constant 'r.llrw:4:30: note: expected 4, found i8 3'
expect_cause width type 'expected the type i16, found i8'
expect_cause predicate predicate "expected 'slt'"
expect_cause same not-the-same 'expected %x again, which is i8 %x, found the argument i8 %y'
expect_cause variable not-constant 'found the argument i8 %y'
expect_cause callee name 'expected @other, found @callee'
expect_cause arity operands 'expected 2 operands'
expect_cause access access 'not volatile'
expect_cause computed computed 'expected i8 4, found i8 2'
expect_cause guard guard "the condition '\$m + 1 ult \$n' is false"
expect_contains "\$m + 1 = i8 4" out
expect_contains "\$n = i8 2" out
expect_cause absent let "'lib.none(%x)' is nil"
expect_cause refused refused 'does not fit'
expect_status 1 llrw why -r r.llrw nowhere in.ll
llrw why -r r.llrw --function f --at %d nowhere in.ll >out
expect_contains "expected 'fadd', found '%d = sub" out
expect_error "did you mean 'guard'" llrw why -r r.llrw gaurd in.ll
expect_error "no function 'z'" llrw why -r r.llrw --function z guard in.ll

cat >r.llrw <<'RULES'
rule first { %r = shl %x, 3 => %r = mul %x, 8 }
rule hidden { %r = shl %x, _ => %r = %x }
rule late { %r = lshr (shl %x, 3), 2 => %r = %x }
rule later { %r = mul %x, 9 => %r = %x }
rule idle { %r = sub %x, _ => %r = %x }
for $c in 2, 4 {
  rule divide { %r = udiv %x, $c => %r = lshr %x, log2($c) }
}
steps {
  once first, hidden, late
  once later, divide
}
RULES
expect_cause hidden earlier-rule "the earlier rule 'first' wins"
expect_cause late changed-first 'another rewrite changes this place first'
expect_cause later constant 'expected 9, found i8 8'
llrw why -r r.llrw idle in.ll >out
expect_contains "no step runs 'idle'" out
llrw why -r r.llrw divide in.ll >out
expect_contains 'fires in @f: %h = udiv i8 %e, 4' out
expect_contains 'misses in @f: %i = udiv' out
expect_lacks 'misses in @f: %h' out

# Numbered values keep the input's numbers, whatever fired before.
printf 'define i8 @0(i8 %%0) {\n  %%2 = add i8 %%0, 0\n  %%3 = mul i8 %%2, 8\n  ret i8 %%3\n}\n' >numbered.ll
printf 'rule zero { %%r = add %%x, 0 => %%r = %%x }\nrule eight { %%r = mul %%x, 8 => %%r = shl %%x, 3 }\n' >two.llrw
llrw why -r two.llrw eight numbered.ll --function 0 --at %3 >out
expect_contains 'fires in @0: %3 = mul i8 %0, 8' out
llrw why -r two.llrw eight numbered.ll --at %2 >out
expect_contains "'eight' does not fire" out
