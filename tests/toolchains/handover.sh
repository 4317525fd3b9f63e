# shellcheck shell=bash
# What each clang writes goes through plain llrw, and is read back by the same version's opt. This
# needs the other builds, as `LLVM=19 ./dev build` makes them.
need_llvm 14
mkdir -p prefix/bin prefix/share alone/bin
cp "$BUILD_DIR/bin/llrw-14" prefix/bin
cp "$BUILD_DIR/bin/llrw-14" alone/bin/llrw
ln -s llrw-14 prefix/bin/llrw
ln -s "$BUILD_DIR/share/llrw" prefix/share
for major in 19 22; do
    need_tool "clang-$major" "opt-$major"
    [[ -x $SOURCE_DIR/build-$major/bin/llrw-$major ]] || skip "no build for LLVM $major"
    ln -s "$SOURCE_DIR/build-$major/bin/llrw-$major" prefix/bin
done

cat >a.c <<'C'
void *memcpy(void *, const void *, unsigned long);
int scale(int *p, const int *q, unsigned long n) { memcpy(p, q, n); return *p / *q; }
C
echo 'rule soft { %r = sdiv %a, %b => %r = call @soft_divide(%a, %b) }' >soft.llrw
echo 'return function() llrw.remark("LLVM " .. llrw.llvm) end' >which.lua
for major in 14 19 22; do
    "clang-$major" -O1 -g -S -emit-llvm a.c -o "$major.ll"
    "clang-$major" -O1 -g -c -emit-llvm a.c -o "$major.bc"
    for input in "$major.ll" "$major.bc"; do
        prefix/bin/llrw run -r soft.llrw -r which.lua "$input" -o "out.${input#*.}" 2>said
        expect_output "$input: remark: LLVM $major [which.lua]" cat said
        "opt-$major" -S -passes=verify "out.${input#*.}" -o back.ll
        expect_contains 'call i32 @soft_divide' back.ll
        expect_contains DILocation back.ll
    done
done

prefix/bin/llrw run -r which.lua - <22.ll 2>said >/dev/null
expect_contains 'LLVM 22' said
prefix/bin/llrw run -r which.lua 22.bc 14.ll 19.ll --out-dir all -j 2 --remarks remarks
expect_output $'LLVM 22\nLLVM 14\nLLVM 19' grep -o 'LLVM [0-9]*' remarks

expect_error 'needs llrw-22' alone/bin/llrw run 22.ll
expect_error 'needs llrw-19' alone/bin/llrw run 19.bc
expect_error 'use llrw-19' prefix/bin/llrw-14 run 19.ll
