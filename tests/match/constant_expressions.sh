# shellcheck shell=bash
# A constant expression is matched by its opcode, flags, type and operands, as an instruction is.
# shellcheck disable=SC2016 # the $ are the rule language's
cat >in.ll <<'END'
%pair = type { i32, i32 }
@g = global [4 x i32] zeroinitializer
@p = external global %pair
declare void @use(...)
declare void @callee()

define void @f() {
entry:
  %a = load i32, i32* getelementptr inbounds ([4 x i32], [4 x i32]* @g, i32 0, i32 2)
  %b = load i32, i32* getelementptr (%pair, %pair* @p, i32 3, i32 1)
  call void (...) @use(i64 add nsw (i64 ptrtoint ([4 x i32]* @g to i64), i64 1))
  call void (...) @use(i64 add (i64 ptrtoint ([4 x i32]* @g to i64), i64 2))
  call void (...) @use(void ()* dso_local_equivalent @callee)
  call void (...) @use(void ()* no_cfi @callee)
  call void (...) @use(i8* blockaddress(@f, %next))
  call void dso_local_equivalent @callee()
  br label %next
next:
  %frame = call i8* @llvm.coro.begin(token none, i8* null)
  ret void
}
declare i8* @llvm.coro.begin(token, i8*)
END

count() {
    expect_output "$1" bash -c 'llrw find -c "$1" "$2" || (($? == 1))' - "$2" "${3:-in.ll}"
}
count 2 'load i32, ptr getelementptr ($T, ptr %p, %is...)'
count 1 'load i32, ptr getelementptr inbounds ($T, ptr %p, ...)'
count 1 'load i32, ptr getelementptr ([4 x i32], ptr @g, i32 0, i32 $i) where $i == 2'
count 0 'load i32, ptr getelementptr ([4 x i8], ptr @g, i32 0, i32 2)'
count 1 'load i32, ptr getelementptr ($T, ptr _, ..., i32 1) where size($T) == 8'
count 0 'load i32, ptr getelementptr ($T, ptr _, _, _, _, ...)'
count 2 'call @use(i64 add (i64 ptrtoint (ptr @g to i64), i64 _))'
count 1 'call @use(i64 add nsw (i64 _, i64 _))'
count 0 'call @use(i64 sub (i64 _, i64 _))'
count 1 'call @use(ptr dso_local_equivalent @callee)'
count 1 'call @use(ptr no_cfi @call*)'
count 0 'call @use(ptr no_cfi @f)'
count 1 'call void dso_local_equivalent @callee()'
count 1 'call @use(ptr blockaddress(@f, %block))'
count 0 'call @use(ptr blockaddress(@callee, _))'
count 1 'call ptr @llvm.coro.begin(token none, ptr null)'

cat >make.llrw <<'END'
rule next_element {
  %v = load i32, ptr getelementptr inbounds ($T, ptr %p, %is...)
=>
  %v = load i32, ptr getelementptr ($T, ptr %p, i64 1, i64 3)
}
rule indices {
  %v = load i32, ptr getelementptr ($T, ptr @p, %is...)
=>
  %q = getelementptr $T, @p, %is...
  %v = load i32, %q
}
rule square {
  call @use(i64 add nsw (i64 %x, i64 1))
=>
  call @use(i64 mul (i64 %x, i64 %x), <2 x i64> <i64 ptrtoint (ptr @p to i64), i64 7>)
}
rule marked {
  call @use(ptr no_cfi @callee)
=>
  call @use(dso_local_equivalent @callee, no_cfi @f)
  %frame = call ptr @llvm.coro.begin(token none, inttoptr (i64 8 to ptr))
}
steps { once next_element, indices, square, marked }
END
llrw run -r make.llrw in.ll -o out.ll
count 1 'load i32, ptr getelementptr ([4 x i32], ptr @g, i64 1, i64 3)' out.ll
count 1 'load i32, (getelementptr @p, 3, 1)' out.ll
count 1 'call @use(dso_local_equivalent @callee, no_cfi @f)' out.ll
count 1 'call @llvm.coro.begin(token none, inttoptr (i64 8 to ptr))' out.ll
# LLVM 21 dropped the constant `mul`.
count $((LLVM_MAJOR < 21)) 'call @use(i64 mul (i64 %x, i64 %x), <ptrtoint (ptr @p to i64), 7>)' out.ll
count $((LLVM_MAJOR >= 21)) 'call @use((mul %x, %x), _)' out.ll

refused() {
    echo "rule r { call @use(i64 add nsw (i64 %x, i64 1)) => call @use($2) }" >bad.llrw
    expect_error "$1" llrw run -r bad.llrw in.ll -o out.ll
}
refused "has 'freeze' only as an instruction" '[1 x i64] [i64 freeze (i64 %x)]'
refused "'add %x, 1' must be a constant here" '[1 x i64] [(add %x, 1)]'
refused 'it takes a function' 'no_cfi @g'
refused "'blockaddress' can be matched, but not made" 'blockaddress(@f, %x)'
refused 'cannot ptrtoint i64 to i64' 'i64 ptrtoint (i64 %x to i64)'
refused 'this constant of 6000 members is past the limit' "[6000 x i8] [$(printf 'i8 0, %.0s' {1..5999}) i8 0]"

# The new words are still free as names.
cat >names.llrw <<'END'
pattern blockaddress(%x) = load %x
pattern ptrauth(%x) = blockaddress(%x)
rule no_cfi { %v = ptrauth(%p) => attach %v, !seen !{} }
END
llrw run -r names.llrw in.ll -o out.ll
count 2 'load _, !seen' out.ll

if ((LLVM_MAJOR < 19)); then
    refused 'it came with LLVM 19' 'ptrauth (ptr @f, i32 0)'
    exit
fi
refused 'it takes a pointer, an i32 key' 'ptrauth (ptr @f, i64 0)'
cat >signed.ll <<'END'
@slot = global ptr null
define void @f() {
  store ptr ptrauth (ptr @f, i32 0), ptr @slot
  store ptr ptrauth (ptr @f, i32 1, i64 42, ptr @slot), ptr @slot
  ret void
}
END
count 1 'store ptr ptrauth (ptr @f, i32 _), _' signed.ll
count 2 'store ptr ptrauth (ptr @f, ...), _' signed.ll
count 1 'store ptr ptrauth (ptr @f, i32 1, i64 42, ptr %p), ptr %p' signed.ll
echo 'rule r { store ptrauth (%f, 0), %p => store ptrauth (%f, 2, 7), %p }' >sign.llrw
llrw run -r sign.llrw signed.ll -o out.ll
expect_contains 'store ptr ptrauth (ptr @f, i32 2, i64 7), ptr @slot' out.ll
