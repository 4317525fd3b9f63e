# shellcheck shell=bash
# bisect finds a wrong rewrite inside a compiler, whichever module is compiled first.
source "$SOURCE_DIR/tests/exec/common.bash"
need_tool llc
echo 'rule planted { %r = sdiv %x, 4 => %r = ashr %x, 2 }' >wrong.llrw
# -7 / 4 is -1, but -7 >> 2 is -2. The same rewrite in @harmless changes nothing.
for name in divide harmless; do
    cat >$name.ll <<END
define i32 @$name(i32 %n) {
  %1 = add i32 %n, 0
  %2 = sdiv i32 %1, 4
  %3 = mul i32 %2, 1
  ret i32 %3
}
END
done
echo 'int divide(int), harmless(int); int main(void) { return divide(-7) + harmless(8) != 1; }' >main.c
cat >check <<'END'
llc -filetype=obj divide.ll &
llc -filetype=obj harmless.ll
wait
LD_PRELOAD= cc main.c divide.o harmless.o && ./a.out
END
bisect() { llrw bisect -r std/peephole --before 'pipeline#1' -r wrong.llrw "$@"; }
bisect -- sh check >found
expect_contains 'wrong.llrw:1: the command fails after rewrite 3 of 3: planted in @divide' found
expect_contains '--- divide.ll (before pipeline)' found
expect_output $'-  %1 = sdiv i32 %n, 4\n+  %1 = ashr i32 %n, 2' grep '^[-+] ' found
bisect --json -- sh check >found
expect_contains '"number": 3, "rule": "planted", "function": "divide", "input": "divide.ll"' found
expect_status 1 bisect --skip planted -- sh check
expect_error 'before any rewrite' bisect -- false
expect_error 'never loaded' bisect -- true
expect_error 'no input' bisect divide.ll -- sh check
echo 'return function() error("out of luck") end' >late.lua
expect_error 'out of luck' bisect -r late.lua -- sh check

# Modules with the same names are told apart by their text, and one whose text varies by its names.
mkdir a b
sed 's/add i32 %n, 0/add i32 %n, 1/' divide.ll >a/divide.ll
cp divide.ll b/
link='LD_PRELOAD= cc main.c divide.o harmless.o && ./a.out'
llc -filetype=obj harmless.ll
bisect -- sh -c "llc a/divide.ll; llc -filetype=obj b/divide.ll -o divide.o; $link" >found
expect_output '--- b/divide.ll (before pipeline)' grep '^--- ' found
bisect -- sh -c "cp divide.ll t\$\$.ll; llc -filetype=obj t\$\$.ll -o divide.o; $link" >found
expect_contains 'planted in @divide' found
expect_error 'from scratch' bisect -- sh -c 'test -e divide.s || llc divide.ll'
