# shellcheck shell=bash
# Link-time rules run once, in full and thin links by lld and in opt, at every level.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
((LLVM_MAJOR >= 15)) || skip "the linkers of LLVM 14 cannot load a pass plugin"
need_tool "clang-$LLVM_MAJOR" "ld.lld-$LLVM_MAJOR"
link() {
    "clang-$LLVM_MAJOR" -flto -fuse-ld="lld-$LLVM_MAJOR" -Wl,--load-pass-plugin="$plugin" \
        main.o other.o mark.o -o program "$@"
}
printed() {
    ./program | paste -sd ' '
}
write_step start.lua 1
write_step end.lua 2
write_step lto.lua 3
write_mark mark.c
"clang-$LLVM_MAJOR" -c mark.c
echo 'void mark(int), other(void); int main(void) { mark(8); other(); }' >main.c
echo 'void mark(int); void other(void) { mark(9); }' >other.c

for mode in full thin; do
    export LLRW_START_RULES=start.lua LLRW_RULES=end.lua LLRW_LTO_RULES=lto.lua
    for level in -O0 -O1 -O2 -O3; do
        compile $level -flto=$mode -c main.c other.c
        link $level
        expect_output '8123 9123' printed
    done
    LLRW_LTO_RULES='' link -O2
    expect_output '812 912' printed

    unset LLRW_START_RULES LLRW_RULES LLRW_LTO_RULES
    link -Wl,-mllvm,-load="$plugin" -Wl,-mllvm,-llrw-lto-rules=lto.lua
    expect_output '8123 9123' printed

    echo 'return function() error("gave up") end' >fails.lua
    for level in -O0 -O2; do
        rm -f program
        LLRW_LTO_RULES=fails.lua expect_status 1 link $level 2>stderr
        expect_contains 'gave up' stderr
        [[ ! -e program ]] || fail "a program after an error"
    done
done

# A thin link without rules of its own runs the end rules that the compile did not run.
write_step late.lua 4
LLRW_RULES=late.lua link -O2
expect_output '8124 9124' printed
compile -O2 -flto=thin -fno-inline -c other.c
LLRW_RULES=end.lua link -O2
expect_output '812 92' printed

# They see what only inlining across files brings together.
echo 'void mark(int); int other(void); int main(void) { mark(other()); }' >main.c
echo 'int other(void) { return 7; }' >other.c
for mode in full thin; do
    compile -O2 -flto=$mode -c main.c other.c
    LLRW_LTO_RULES=lto.lua link -O2
    expect_output 73 printed
done

# An option of the link's rules does not break the compile's, nor the other way round.
echo 'option early = 0' >early.llrw
echo 'option late = 0' >late.llrw
export LLRW_RULES=early.llrw LLRW_LTO_RULES=late.llrw LLRW_OPTIONS='early=1;late=2'
compile -O2 -flto -c main.c
link
LLRW_OPTIONS='early=1;typo=2' expect_status 1 link 2>stderr
expect_contains "unknown option 'typo'" stderr
unset LLRW_OPTIONS

echo 'declare void @mark(i32)  define void @f() { call void @mark(i32 9)  ret void }' >in.ll
for passes in {lto,thinlto}'<O'{0,2}'>' llrw-lto; do
    LLRW_START_RULES=start.lua LLRW_RULES=end.lua LLRW_LTO_RULES=lto.lua \
        opt -load-pass-plugin="$plugin" -passes="$passes" -S in.ll -o out.ll
    expect_contains '@mark(i32 93)' out.ll
done
