# shellcheck shell=bash
# Floats are computed and compared in their own format. LLVM's folding gives the expected values.
# shellcheck disable=SC2016 # the $ are the rule language's
need_tool opt
cat >fold.llrw <<'END'
rule add { %r = fadd $a, $b => %r = ($a + $b) }
rule sub { %r = fsub $a, $b => %r = ($a - $b) }
rule mul { %r = fmul $a, $b => %r = ($a * $b) }
rule div { %r = fdiv $a, $b => %r = fdiv($a, $b) }
rule neg { %r = fneg $a => %r = (-$a) }
rule cmp { %r = fcmp $p $a, $b => %r = compare($p, $a, $b) }
END
n=0
# 1, the next value after it, a third, and one whose square overflows a double or the format.
while read -r type values; do
    for a in $values; do
        echo "define $type @f$((n += 1))() { %r = fneg $type $a  ret $type %r }"
        for b in $values; do
            for op in fadd fsub fmul fdiv; do
                echo "define $type @f$((n += 1))() { %r = $op $type $a, $b  ret $type %r }"
            done
            for p in oeq olt uge; do
                echo "define i1 @f$((n += 1))() { %r = fcmp $p $type $a, $b  ret i1 %r }"
            done
        done
    done
done >in.ll <<'END'
half 0xH3C00 0xH3C01 0xH3555 0xH7BFF
bfloat 0xR3F80 0xR3F81 0xR3EAB 0xR7F7F
float 1.0 0x3FF0000020000000 0x3FD5555560000000 0x47EFFFFFE0000000
double 1.0 0x3FF0000000000001 0x3FD5555555555555 0x7E70000000000000
x86_fp80 0xK3FFF8000000000000000 0xK3FFF8000000000000001 0xK3FFDAAAAAAAAAAAAAAAB 0xK43E78000000000000000
fp128 0xL00000000000000003FFF000000000000 0xL00000000000000013FFF000000000000 0xL55555555555555553FFD555555555555 0xL000000000000000043E7000000000000
ppc_fp128 0xM3FF00000000000000000000000000000 0xM3FF00000000000003970000000000000 0xM3FD55555555555553C75555555555554
END
llrw run -r fold.llrw in.ll | grep -E '^  ' >ours
opt -S -passes=instsimplify in.ll | grep -E '^  ' >llvms
diff llvms ours || fail "folded otherwise than by LLVM"

# gives TYPE CONSTANT EXPRESSION RESULT: the expression, with $c bound to the constant.
gives() {
    echo "rule r { %r = freeze \$c => %r = ($3) }" >r.llrw
    echo "define $1 @f() { %r = freeze $1 $2  ret $1 %r }" >c.ll
    llrw run -r r.llrw c.ll -o out.ll
    expect_contains "ret $1 $4" out.ll
}
one=0xL00000000000000003FFF000000000000
gives half 0xH6800 '$c + 1.0 + 1.0' 0xH6800 # 2048 + 1 is 2048 in each step
gives half 0xH0001 '$c * 16777216' 0xH3C00  # the literal is no half, but the product is
gives fp128 $one '$c * 0.1' 0xL999999999999999A3FFB999999999999
gives fp128 $one '$c * fdiv(1.0, 3.0)' 0xL55555555555555553FFD555555555555
gives fp128 $one '$c * 18446744073709551617' 0xL0001000000000000403F000000000000
gives half 0xH3C00 '$c + 0xH4000' 0xH4200
gives double 1.0 '$c * 0x4000000000000000' 2.000000e+00

# finds COUNT PATTERN
cat >c.ll <<'END'
declare void @g(...)
define void @f() {
  call void (...) @g(float 0x3FB99999A0000000, half 0xH7C00, bfloat 0xR3C00, float -0.0, float 0.0)
  %p = freeze ppc_fp128 0xM3FF00000000000003970000000000000
  ret void
}
END
finds() { [[ $(llrw find -c "${@:2}" c.ll || true) == "$1" ]] || fail "not $1 of: $2"; }
finds 1 'call @g($c, ...) where $c == 0.1'
finds 0 'call @g(_, $c, ...) where $c == 1e10'
finds 0 'call @g(_, 1e10, ...)'
finds 0 'call @g(_, _, 0xH3C00, ...)'
finds 1 'call @g(_, _, 0xR3C00, ...)'
finds 1 'call @g(..., $z, (-$z))'
finds 0 'call @g(..., $z, ($z * 1.0))'
finds 0 'freeze $c where $c == 1.0'
finds 1 'freeze $c where compare(ogt, $c, 1.0)'

# Lua gets a number only if that is exact.
echo 'return { kind = function(c) return math.type(c) or "constant" end }' >ask.lua
cat >ask.llrw <<'END'
import lua "ask" as ask
rule r { %r = freeze $c  where ask.kind($c) == "constant" && ask.kind($c - $c) == "float" => %r = $c }
END
llrw run -r ask.llrw c.ll -o out.ll
expect_lacks freeze out.ll

echo 'rule r { %r = fadd %x, -0xH3C00 => %r = %x }' >signed.llrw
expect_error 'cannot have a sign' llrw check signed.llrw
