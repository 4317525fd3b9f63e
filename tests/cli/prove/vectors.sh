# shellcheck shell=bash
# Vectors, with poison in each lane, and phis.
# shellcheck disable=SC2016 # $c is the rule's
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/cli/prove/common.bash"

proved '%r = extractelement (insertelement _, %x, $i), $i => %r = %x'
proved '%r = extractelement (insertelement %v, _, $i), $j where unsigned($i) != unsigned($j) => %r = extractelement %v, $j' --lanes 2
# Past the end, the match is poison whatever the lane.
verdict refuted '%r = shufflevector %v, _, <0, 1> => %r = insertelement %v, (extractelement %v, 0), 2'
verdict 'proved at 2, 3 lanes' '%r = shufflevector (shufflevector %a, %b, <$m...>), poison, <$n...> => %r = shufflevector %a, %b, permute($m, $n)' --lanes 2,3
verdict refuted '%r = shufflevector (shufflevector %a, %b, <$m...>), poison, <$n...> => %r = shufflevector %a, %b, permute($n, $m)'
# The result divides the lanes that the mask left out.
verdict refuted '%r = udiv (shufflevector $T %a, poison, <$m...>), (shufflevector $T %b, poison, <$m...>) => %r = shufflevector (udiv %a, %b), poison, $m'
expect_contains 'the result gives undefined behaviour' out
proved '%r = add %x, <$c...> => %r = sub %x, (-$c)'
proved '%r = call @llvm.vector.reduce.and(<$n x i1> %v) => %r = icmp eq (bitcast %v to int($n)), -1'
verdict refuted '%r = call @llvm.vector.reduce.or(<$n x i1> %v) => %r = icmp eq (bitcast %v to int($n)), -1'
# A bitcast spreads poison, and depends on the order of bytes.
verdict refuted '%r = extractelement <2 x i8> %v, 0 => %r = trunc (bitcast %v to i16) to i8'
assumes 'the target is little-endian' '%r = trunc (bitcast <2 x i8> %v to i16) to i8 => %r = extractelement %v, 0'

proved '%r = add (phi [%a, %one], [%b, %two]), %x => %r = phi [(add %a, %x), %one], [(add %b, %x), %two]' --widths 4
verdict refuted '%r = phi [$a, %one], [$b, %two] => %r = phi [$b, %one], [$a, %two]'
proved '%r = phi [(zext $T %xs), %blocks]... => %r = zext (phi [%xs, %blocks]...)' --widths 4,8
verdict 'skipped: the values on its edges may differ in type' '%r = phi [(zext %xs), %blocks]... => %r = zext (phi [%xs, %blocks]...)'
# In a loop, %a may have changed since the edge was taken.
verdict 'skipped: in a loop' '%r = select (phi [true, %one], [false, %two]), (sub (phi [%a, %one], [_, %two]), %a), 0 => %r = 0'
