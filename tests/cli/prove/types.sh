# shellcheck shell=bash
# The prover takes every type and opcode that the matcher does. Each of these is wrong at just some.
# shellcheck disable=SC2016 # $c is the rule's
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/cli/prove/common.bash"

verdict 'refuted at <2 x i1>' '%r = add $T %x, %x where $T != i1 => %r = shl %x, 1'
verdict 'refuted at half' '%r = $op $p %x, %x where $p == "ult" => %r = false'
verdict 'refuted at <2 x i4>' '%r = sub %x, 1 => %r = add %x, (-lanes(%x))'
verdict 'refuted at ptr' '%r = select (icmp eq %p, %q), %p, %q => %r = %q'
verdict 'refuted at i32' '%r = lshr (zext _ to i32), 16 => %r = 0'
verdict 'refuted at i65' '%r = shl _, $c where unsigned($c) sge 64 => %r = poison'
verdict 'refuted at i128' '%r = and (call @llvm.ctpop(%x)), 127 => %r = call @llvm.ctpop(%x)'
verdict 'refuted at i5' '%r = sub %x, _ where !is_pow2(width(%x)) && width(%x) != 3 => %r = 0'
verdict 'refuted at <5 x i3>' '%r = icmp ule (call i3 @llvm.vector.reduce.add((zext <$_n x i1> _))), 4 => %r = true'
verdict 'refuted at double' '%r = fmul %x, 0.1 => %r = fmul %x, 0.10000000001'

verdict 'refuted at <2 x i1>: the result is ill-typed' '%r = select %c, (select %c, true, _), false => %r = %c'
verdict 'refuted at half: the result is ill-typed' '%r = select %c, $T -1, 0 where width($T) ugt 1 => %r = sext %c to $T'
verdict 'refuted at i4: the result is ill-typed: argument 2' \
    '%r = select %c, (call @llvm.ctlz(%x, true)), (call @llvm.ctlz(%x, false)) => %r = call @llvm.ctlz(%x, %c)'

# These guards hold only away from the usual types.
verdict 'proved at i128' '%r = mul $T %x, 2 where width($T) == 128 => %r = shl %x, 1'
verdict 'proved at 2, 3, 4 lanes' '%r = add %x, 0 where lanes(%x) sgt 1 => %r = %x'
verdict 'skipped: it applies at none of the types' '%r = add %x, 0 where width(%x) == 1000 => %r = %x'
expect_lacks never err
verdict 'refuted at i65' '%r = ptrtoint (inttoptr $T %x) to $T => %r = %x'
