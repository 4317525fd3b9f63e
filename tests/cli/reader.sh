# shellcheck shell=bash
# Input on which LLVM's own reader crashes, aborts or says too little.
# shellcheck source=tests/cli/capped.bash
source "$SOURCE_DIR/tests/cli/capped.bash"

accepted() { llrw run -r zero.llrw "$1" -o out.ll 2>stderr || fail "$1: $(cat stderr)"; }
refused() { expect_error "$1" llrw run -r zero.llrw "$2" -o out.ll; }

: >empty.ll
accepted empty.ll
expect_contains "is empty" stderr
head -c 64 /dev/zero >nuls.ll
refused "NUL byte" nuls.ll
(cat in.ll && printf '\0') >nul.ll
refused "NUL byte" nul.ll
printf '%4096s' "$(cat in.ll)" >page.ll
accepted page.ll

llrw run -r zero.llrw in.ll -o in.bc
for length in 4 8 40 101 400; do
    head -c $length in.bc >cut.bc
    refused cut.bc cut.bc
done

printf 'loop:\n  br label %%loop\n' >fragment.ll
refused fragment fragment.ll
printf 'define void @f() {\n  call void @g()\n  ret void\n}\n' >undeclared.ll
refused fragment undeclared.ll

sed 's/%x, 0/%r, 1/' in.ll >invalid.ll
refused verifier invalid.ll
version='!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}'
echo "$version" >>invalid.ll
refused verifier invalid.ll
llrw run -r zero.llrw --no-verify invalid.ll -o invalid.bc
refused invalid.bc invalid.bc

printf '!llvm.dbg.cu = !{!1}\n!1 = !{}\n' >unversioned.ll
(cat unversioned.ll && echo "$version") >broken.ll
for file in unversioned.ll broken.ll; do
    accepted $file
    expect_contains "dropping debug info" stderr
done

echo 'target datalayout = "nonsense"' >layout.ll
refused layout.ll layout.ll

generate "'@g = external global ' + '[1 x ' * 30000 + 'i8' + ']' * 30000" >types.ll
generate "'!n = !{!0}\n!0 = ' + '!{' * 30000 + '}' * 30000" >nodes.ll
generate "'!n = !{!80000}\n!0 = !{}\n' + ''.join(f'!{i + 1} = !{{!{i}}}\n' for i in range(80000))" >chain.ll
generate "'@h = global i8 0\n@g = global i64 ' + 'add (i64 ' * 10000 + 'ptrtoint (i8* @h to i64)' + ', i64 1)' * 10000" >constants.ll
for file in types nodes chain constants; do
    accepted $file.ll
done

# LLVM spells out this mask, lane by lane.
cat >mask.ll <<'END'
define void @f(<2 x i8> %v) {
  %r = shufflevector <2 x i8> %v, <2 x i8> %v, <500000000 x i32> zeroinitializer
  ret void
}
END
refused "limit on memory" mask.ll

# LLVM folds these as it reads, in time that is quadratic in their width. 21 has no such `mul`.
if ((LLVM_MAJOR < 21)); then
    generate "''.join(f'@g{i} = global i8000000 mul (i8000000 -3, i8000000 -5)\n' for i in range(20))" >slow.ll
    refused "limit on time" slow.ll
fi

newer=$LLVM_BIN_DIR/../../llvm-22/bin/llvm-as
if ((LLVM_MAJOR == 14)) && [[ -x $newer ]]; then
    printf 'define void @f(ptr captures(none) %%p) {\n  ret void\n}\n' | "$newer" -o newer.bc
    cp "$binary" llrw-14 # with no newer build beside it
    binary=./llrw-14 refused 22 newer.bc
fi
