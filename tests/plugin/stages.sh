# shellcheck shell=bash
# In a compile, the start and end rules run once each, in their places, at every level.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool "clang-$LLVM_MAJOR"
write_step start.lua 1
write_step end.lua 2
write_step lto.lua 3
echo 'void mark(int); void f(void) { mark(9); }' >in.c
marks() {
    compile -S -emit-llvm in.c -o - "$@" | sed -n 's/.*call void @mark(i32[a-z ]* \([0-9]*\)).*/\1/p'
}

export LLRW_START_RULES=start.lua LLRW_RULES=end.lua
for level in -O0 -O1 -O2 -O3 -Os -Oz; do
    expect_output 912 marks $level
done
for level in -O0 -O2; do
    expect_output 912 marks $level -flto=full
    expect_output 912 marks $level -flto=thin
    ((LLVM_MAJOR < 18)) || expect_output 912 marks $level -flto -ffat-lto-objects
    expect_output 912 marks $level -fpass-plugin="$plugin"
done
LLRW_RULES='' expect_output 91 marks -O2
LLRW_START_RULES='' expect_output 92 marks -O2

# Optimization makes this strcpy into stores, so only the start rules see it.
cat >copy.c <<'END'
char *strcpy(char *, const char *);
void f(char *to) { strcpy(to, "abc"); }
END
echo 'rule seen { %r = call @strcpy(%to, %from) => %r = call @checked_copy(%to, %from) }' >seen.llrw
LLRW_START_RULES=seen.llrw LLRW_RULES='' compile -O2 -S -emit-llvm copy.c -o start.ll
expect_contains @checked_copy start.ll
LLRW_START_RULES='' LLRW_RULES=seen.llrw compile -O2 -S -emit-llvm copy.c -o end.ll
expect_lacks @checked_copy end.ll

# After the start rules fail, the end rules are not run on what is left.
echo 'return function() error("gave up") end' >fails.lua
LLRW_START_RULES=fails.lua LLRW_RULES=fails.lua expect_status 1 compile -O2 -c in.c 2>stderr
expect_contains '1 error generated' stderr

# Link-time rules that cannot run say so.
export LLRW_LTO_RULES=lto.lua
if ((LLVM_MAJOR == 14)); then
    expect_status 1 compile -O2 -flto -c in.c 2>stderr
    expect_contains 'link-time rules need LLVM 15' stderr
    expect_status 1 opt -load-pass-plugin="$plugin" -passes='lto<O2>' -disable-output end.ll 2>stderr
    expect_contains 'link-time rules need LLVM 15' stderr
else
    for level in -O0 -O2; do
        expect_output 912 marks $level 2>stderr
        expect_contains "warning: llrw: the link-time rules will not see 'in.c'" stderr
        for mode in full thin; do
            compile $level -flto=$mode -c in.c 2>stderr
            expect_output '' cat stderr
        done
    done
fi
