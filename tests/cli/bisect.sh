# shellcheck shell=bash
# bisect finds a wrong rule that is planted among right ones.
need_tool lli
cat >wrong.llrw <<'EOF'
rule planted { %r = sdiv %x, 4 => %r = ashr %x, 2 }
EOF
# -7 / 4 is -1, but -7 >> 2 is -2.
cat >in.ll <<'EOF'
@n = global i32 -7
define i32 @main() {
  %1 = load i32, i32* @n
  %2 = add i32 %1, 0
  %3 = mul i32 %2, 1
  %4 = sdiv i32 %3, 4
  %5 = xor i32 %4, 0
  %6 = add i32 %5, 1
  ret i32 %6
}
EOF
mkdir tmp
export TMPDIR=$PWD/tmp
bisect() { llrw bisect -r std/peephole -r wrong.llrw -r std/peephole in.ll "$@"; }
bisect -- lli >found
expect_contains 'wrong.llrw:1: the command fails after rewrite 4 of 4: planted in @main' found
expect_output '-  %4 = sdiv i32 %1, 4
+  %4 = ashr i32 %1, 2' grep '^[-+] ' found
bisect --json -- sh -c 'lli {}' >found
expect_contains '"kind": "bisect", "number": 4, "rule": "planted"' found
bisect -- sh -c 'grep -q mul' >found
expect_contains '-  %3 = mul' found
expect_status 1 bisect --skip planted -- lli
expect_error 'before any rewrite' bisect -- false
expect_error 'cannot run' bisect -- ./absent
expect_error 'no command' bisect
expect_output '' ls -A tmp
