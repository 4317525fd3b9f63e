# shellcheck shell=bash
# What reading changes or assumes is warned of, and only that.
quiet() { llrw run "$@" -o out.ll 2>said || fail "$(cat said)"; expect_output '' cat said; }
warns() { llrw run "${@:2}" -o out.ll 2>said || fail "$(cat said)"; expect_contains "$1" said; }

triple='target triple = "x86_64-unknown-linux-gnu"'
body=$'define i64 @f(ptr %p) {\n  %v = load i64, ptr %p\n  ret i64 %v\n}'
echo "$body" >bare.ll
echo "$triple $body" >triple.ll
echo "target datalayout = \"e-i64:64\" $triple $body" >both.ll
sed 's/ptr %p$/&, align 8/' triple.ll >aligned.ll
echo 'rule r { %r = load %p  where size(%r) == 1 => %r = 0 }' >size.llrw
quiet bare.ll
quiet both.ll
quiet aligned.ll
warns 'no data layout' triple.ll
warns 'no data layout' -r size.llrw aligned.ll

cat >debug.ll <<'END'
declare void @llvm.dbg.value(metadata, metadata, metadata)
define void @f(i32 %x) {
  call void @llvm.dbg.value(metadata i32 %x, metadata !1, metadata !DIExpression())
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !DILocalVariable(name: "x", scope: !2)
!2 = distinct !DISubprogram(name: "f")
END
warns 'dropping debug info' debug.ll
expect_lacks DILocalVariable out.ll
opt -passes=verify -disable-output out.ll

# An intrinsic without its suffix is no misreading, but one with another name is.
echo 'declare i32 @llvm.ctpop(i32) declare i8 @llvm.ctpop.i16(i8)' >suffix.ll
quiet suffix.ll
echo 'declare i32 @llvm.ctpop.future.i32(i32)
define i32 @f(i32 %x) { %r = call i32 @llvm.ctpop.future.i32(i32 %x)  ret i32 %r }' >future.ll
warns 'has no @llvm.ctpop.future.i32' future.ll

if ((LLVM_MAJOR > 16)) && command -v llvm-as-15 >/dev/null; then
    echo 'declare void @f(i32*)' | llvm-as-15 -opaque-pointers=0 -o typed.bc
    echo 'declare void @f(ptr)' | llvm-as-15 -o opaque.bc
    warns 'typed pointers' typed.bc
    quiet opaque.bc
fi
