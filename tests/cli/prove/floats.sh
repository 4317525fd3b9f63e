# shellcheck shell=bash
# Floats, by the language reference.
# shellcheck disable=SC2016 # $c is the rule's
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/cli/prove/common.bash"

verdict 'proved at half, bfloat, float, double, and vectors of them' '%r = fadd %x, -0.0 => %r = %x'
verdict refuted '%r = fadd %x, 0.0 => %r = %x'
expect_contains '%x = half 0xH8000' out
proved '%r = fadd nsz %x, 0.0 => %r = %x'
proved '%r = fmul nnan nsz _, 0.0 => %r = 0.0'
verdict refuted '%r = fmul nnan _, 0.0 => %r = 0.0'
verdict refuted '%r = fmul ninf nsz _, 0.0 => %r = 0.0'
verdict refuted '%r = fadd %x, %y => %r = fadd nnan %x, %y'
# Arithmetic gives a NaN either sign, and fneg flips it.
proved '%r = fmul %x, -1.0 => %r = fneg %x'
verdict refuted '%r = fneg %x => %r = fmul %x, -1.0'
proved '%r = fptrunc (fpext $T %x) to $T => %r = %x'
verdict refuted '%r = fpext (fptrunc $T %x) to $T => %r = %x'
proved '%r = fptosi (sitofp i8 %x) to i8 => %r = %x'
verdict refuted '%r = fptosi (sitofp i16 %x) to i16 => %r = %x'
proved '%r = fcmp uno float %x, 0.0 => %r = call i1 @llvm.is.fpclass(%x, i32 3)'
verdict refuted '%r = call @llvm.minnum(%x, %y) => %r = call @llvm.minimum(%x, %y)'
verdict refuted '%r = call @llvm.rint(%x) => %r = call @llvm.round(%x)'
proved '%r = call @llvm.fma(%x, 1.0, %y) => %r = fadd %x, %y'
verdict refuted '%r = call @llvm.fma(%x, %y, %z) => %r = fadd (fmul %x, %y), %z'
proved '%r = fcmp ord %x, 0.0 where is_never(%x, "nan") => %r = true'
verdict refuted '%r = fcmp ord %x, 0.0 where is_never(%x, "inf") => %r = true'
# Constants are computed in their own format.
proved '%r = fadd (select %c, $a, $b), $k => %r = select %c, ($a + $k), ($b + $k)'
verdict refuted '%r = fdiv %x, $c => %r = fmul %x, fdiv(1.0, $c)'
verdict 'skipped: it holds only by reassoc' '%r = fadd reassoc (fadd reassoc %x, %y), %z => %r = fadd reassoc %x, (fadd reassoc %y, %z)'
verdict 'skipped: its result has reassoc' '%r = fadd %x, %y => %r = fadd reassoc %y, %x'
verdict "skipped: the prover does not know what 'frem'" '%r = frem _, 1.0 => %r = 0.0'
verdict 'skipped: it asks about a value' '%r = fmul nnan nsz half _, 0.0 where is_never(%r, "nan") => %r = 0.0'
