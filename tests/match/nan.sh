# shellcheck shell=bash
# A NaN written by its bits is that NaN, and `nan` is any.
cat >in.ll <<'END'
declare void @g(float)
define void @f(float %x) {
  %quiet = fadd float %x, 0x7FF8000000000000
  %negative = fadd float %x, 0xFFF8000000000000
  %signaling = fadd float %x, 0x7FF4000000000000
  %quieted = fadd float %x, 0x7FFC000000000000
  call void @g(float 0x7FF4000000000000)
  ret void
}
END
expect_output 4 llrw find -c 'fadd _, nan' in.ll
for bits in 0x7FF8000000000000 0xFFF8000000000000 0x7FF4000000000000; do
    llrw find "fadd float _, $bits" in.ll | grep -o '0x.*' >found
    expect_output $bits cat found
done
expect_output 1 llrw find -c 'call @g(0x7FF4000000000000)' in.ll
expect_status 1 llrw find 'fadd float _, 0x7FF8000000000001' in.ll # no float has this payload

cat >make.llrw <<'END'
rule operand { %r = fadd %x, 0x7FF8000000000000 => %r = fsub %x, 0xFFF4000020000000 }
rule lossy { %r = fadd %x, 0xFFF8000000000000 => %r = fmul %x, 0x7FF8000000000001 }
rule argument { call @g(0x7FF4000000000000) => call @g(0x7FF2000000000000) }
END
llrw run -r make.llrw in.ll -o out.ll
expect_contains 'fsub float %x, 0xFFF4000020000000' out.ll
expect_contains '@g(float 0x7FF2000000000000)' out.ll
expect_lacks fmul out.ll
