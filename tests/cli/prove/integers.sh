# shellcheck shell=bash
# The verdicts on integer rules that lean on the finer points of the model.
# shellcheck disable=SC2016 # $c is the rule's
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/cli/prove/common.bash"

# The reused shift may carry a flag that the multiplication lacks.
verdict refuted '%a = shl %x, 1
                 %r = select _, %a, (mul %x, 2) => %r = %a'
verdict proved '%r = select _, (shl %x, 1), (mul %x, 2) => %r = shl %x, 1' --widths 4,8
verdict refuted '%a = add %x, $c
                 %r = add %a, $d => %r = add %x, ($c + $d) like %a, %r'
verdict proved '%r = add %x, %y => %r = add %y, %x like %r'
verdict proved '%r = and _, undef => %r = 0'
verdict refuted '%r = and _, undef => %r = undef'
verdict refuted '%r = freeze %x => %r = %x'
verdict proved '%r = freeze poison => %r = zeroinitializer'
verdict 'refuted at ptr: the result is ill-typed' '%r = freeze poison => %r = 0'
verdict proved '%r = icmp $p %x, %y let $q = inverse($p) => %r = xor (icmp $q %x, %y), true'
verdict proved '%r = call @llvm.fshl(%x, %x, 0) => %r = %x'
verdict proved '%r = extractvalue (call @llvm.usub.with.overflow(%x, %y)), 1 => %r = icmp ult %x, %y'
verdict 'proved at i8' '%r = call i8 @llvm.ctpop((call @llvm.bitreverse(%x))) => %r = call @llvm.ctpop(%x)'
verdict 'refuted at i4: the result is ill-typed' '%r = icmp eq (zext %x), (zext %y) => %r = icmp eq %x, %y'
# Wrong only where 40 is a shift amount in range.
verdict 'refuted at i64' '%r = lshr _, 40 => %r = 0'
proved '%r = $op %x, %y => %r = $op %x, %y'
verdict 'skipped: its guard can never hold' '%r = add %x, $c where $c ult 0 => %r = %x'
expect_contains "warning: the guard of 'r' can never hold" err
# What the model cannot tell is never called proved.
verdict 'skipped: it computes with a value' '%r = icmp eq %x, 0 where %x => %r = false'
verdict 'skipped: its result has attributes' '%r = call @llvm.smax(%x, %y) => %r = call noundef @llvm.smax(%y, %x)'
assumes '%r has no attributes' '%r = call @llvm.smax(%x, %y) => %r = call @llvm.smax(%y, %x) like %r'
verdict 'skipped: its result has attributes' '%r = add %x, 0 => %r = call @llvm.smax(%x, %x)
                                              attach %r, !range !{i8 0, i8 1}'
verdict 'skipped: it has both' '%r = freeze undef => %r = undef'
verdict 'skipped: it reuses' '%a = xor _, undef
                              %r = and %a, 1 => %r = %a'
verdict 'skipped: it reuses' '%r = and %x, 0 => %t = xor %x, undef
                              %r = sub %t, %t'
verdict 'skipped: it reuses' '%r = and i8 undef, 1 => %r = and i8 undef, 1
                              %t = udiv i8 1, (sub 1, (xor %r, %r))'
verdict 'skipped: it computes a type' '%r = and i8 %x, $c where $c == -1 || trunc($c, int(unsigned(ctpop($c)))) == -1 => %r = %x'
verdict refuted '%r = add %x, 0 => %p = call @llvm.uadd.with.overflow((udiv %x, 0), %x)
                 %r = %x'
verdict refuted '%a = call @llvm.umax(%x, 0)
                 %r = select _, %a, %x => %r = %a'
# 200 is the only constant, and is negative where it first fits.
verdict 'proved at i16, i32, i64' '%r = and %x, $c where signed($c) == 200 => %r = and %x, 200'
# One question has one answer.
verdict proved '%r = add %x, %y where (known_zeros(%y) | known_ones(%y)) == -1 => %r = add %x, known_ones(%y)'
verdict proved '%p = call @llvm.uadd.with.overflow(_, _)
                %r = add (extractvalue %p, 0), 0 => %r = extractvalue %p, 0'
verdict 'skipped: the prover does not know what' '%r = add %x, $c where gcd($c, 4) == 0 => %r = %x'

proved '%r = icmp slt (call @llvm.ucmp(%x, %y)), 0 => %r = icmp ult %x, %y'
verdict refuted '%r = icmp slt (call @llvm.scmp(%x, %y)), 0 => %r = icmp ult %x, %y'
proved '%r = add nsw (add nsw %x, $a), $b => %r = add nsw?(!sadd_overflows($a, $b)) %x, ($a + $b)' --widths 4,8
verdict refuted '%r = add (add nsw %x, $a), $b => %r = add nsw?(!sadd_overflows($a, $b)) %x, ($a + $b)'
proved '%r = and %x, $c where $c in (0, -1) => %r = and %x, if($c == 0, 0, -1)'
verdict refuted '%r = and %x, $c => %r = and %x, lookup($c, 1: 1, 2: 3)'
verdict refuted '%r = urem %x, %y
                 with %q = udiv %x, %y => %r = sub %x, (mul %q, %y)'
expect_contains '%q has exact = true' out

# Each use of undef may see another value.
assumes '%x is not undef' '%r = shl %x, 1 => %r = add %x, %x'
proved '%r = shl %x, 1 where never_poison(%x) => %r = add %x, %x'
proved '%r = add %x, %x where width(%x) ugt 1 => %r = shl %x, 1'
# Its other users have seen what a freeze chose.
verdict 'skipped: it is wrong if a freeze' '%r = add (freeze %x), 0 => %r = freeze %x'
verdict refuted '%r = add (freeze %x), 0 => %r = %x'
proved '%f = freeze %x
        %r = add %f, 0 where one_use(%f) => %r = freeze %x'

export PRELUDE='option most = 4 "a limit"
         option bold = false "a switch"'
verdict refuted '%r = mul %x, $c where unsigned($c) == option.most => %r = shl %x, 2'
proved '%r = mul %x, $c where unsigned($c) == option.most => %r = shl %x, 2' -D most=4
verdict refuted '%r = add %x, 1 where option.bold => %r = %x'
expect_contains 'option.bold = true' out
