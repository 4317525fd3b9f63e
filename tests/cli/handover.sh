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

# A handed-over input counts like any other, and what was read for it is known.
expect_output 3 prefix/bin/llrw find -c 'sdiv' 22.bc 14.ll 19.ll
prefix/bin/llrw run -r soft.llrw --stats --out-dir all 19.ll 22.ll 2>said
grep -Eq '^ +2 +2 .* soft$' said || fail "$(cat said)"
echo 'return function() require "late" end' >lazy.lua
echo 'return {}' >late.lua
prefix/bin/llrw run -r lazy.lua --out-dir all --depfile deps 19.ll 22.ll
expect_contains late.lua deps
prefix/bin/llrw run -r <(cat soft.llrw) 19.ll -o out.ll
expect_contains soft_divide out.ll

# A mistake is reported by the build that the input is for.
sed 's/sdiv i32 %/&nope/' 22.ll >typo.ll
expect_error "undefined value '%nope" prefix/bin/llrw run typo.ll
printf 'define i32 @f(i8* %%p) {\n  %%v = load i32, i32* %%p\n  ret i32 %%v\n}\n' >pointee.ll
expect_error "but expected 'i32*'" prefix/bin/llrw run pointee.ll

expect_error 'needs llrw-22' alone/bin/llrw run 22.ll
expect_error 'needs llrw-19' alone/bin/llrw run 19.bc
expect_error 'use llrw-19' prefix/bin/llrw-14 run 19.ll

# LLVM 14 crashes on the first of these, and takes the second for llvm.memset.
cat >statepoint.ll <<'END'
declare void @g()
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
define void @f() gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0)
  ret void
}
END
cat >inline.ll <<'END'
declare void @llvm.memset.inline.p0.i64(ptr, i8, i64, i1)
define void @clear(ptr %p) {
  call void @llvm.memset.inline.p0.i64(ptr %p, i8 0, i64 4096, i1 false)
  ret void
}
END
prefix/bin/llrw run statepoint.ll -o out.ll
opt-19 -passes=verify -disable-output out.ll
prefix/bin/llrw run -i statepoint.ll inline.ll --remarks remarks 2>said
expect_output '' cat said
expect_contains '; ModuleID' statepoint.ll
expect_contains 'call void @llvm.memset.inline' inline.ll
sed -i '/^attributes/d; s/ #0//; s/ nocapture writeonly//' inline.ll
alone/bin/llrw run inline.ll -o out.ll 2>said
expect_contains 'has no @llvm.memset.inline' said
