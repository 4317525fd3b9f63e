# shellcheck shell=bash
# The argument of an attribute is checked or bound in a pattern, and computed in a result.
# shellcheck disable=SC2016 # the $ are the rule language's
cat >in.ll <<'END'
%S = type { i64, i64, i64 }
declare void @make(ptr sret(%S), i64)
declare ptr @get(i64, i64) allocsize(0, 1) readonly
define void @f(ptr %p) {
  call void @make(ptr sret(%S) align 8 dereferenceable(24) %p, i64 1) "key"="a b"
  %q = call align 16 ptr @get(i64 2, i64 3)
  ret void
}
END
finds() { llrw find "$1" in.ll >/dev/null || fail "no match: $1"; }
misses() { expect_status 1 llrw find "$1" in.ll; }
finds 'call @make(ptr sret(%S) _, _)'
finds 'call @make(ptr sret(_) _, _)'
misses 'call @make(ptr sret(i8) _, _)'
finds 'call @make(ptr sret({ $T, $T, i64 }) _, _)'
finds 'call @make(ptr sret($T) dereferenceable($n) _, _) where size($T) == 24 && $n == 24'
finds 'call @make(ptr sret($T) dereferenceable(size($T)) _, _)'
finds 'call @make(ptr align $a dereferenceable($a * 3) _, _)'
misses 'call @make(ptr align $a dereferenceable($a) _, _)'
misses 'call @make(ptr dereferenceable(8) _, _)'
finds 'call @make(...) "key"=$v where $v == "a b"'
finds 'call align $a ptr @get(...) where $a == 16'
finds 'call @get(...) allocsize(0, 1)'
misses 'call @get(...) allocsize(1, 0)'
misses 'call @get(...) allocsize(0)'
finds 'call @get(...) allocsize($a, $b) where $a == 0 && $b == 1'
finds 'call @get(...) memory(read)'
misses 'call @get(...) memory(none)'
expect_error 'not for a part' llrw find 'call @get(...) memory(argmem: $m)' in.ll
expect_error 'expected a type' llrw find 'call @make(ptr sret($n) _, _)' in.ll

echo 'declare void @h(ptr) define void @g(ptr %p) { call void @h(ptr byval(i16) align 2 %p) "k"="1"
  call void @h(ptr byval([2 x i32]) align 4 %p) "k"="2"  ret void }' >calls.ll
cat >make.llrw <<'END'
rule r {
  call @h(ptr byval($T) align $a %p) "k"=$v
=>
  call @new(ptr byref($T) align ($a * 2) dereferenceable(size($T)) %p) "was"=$v
}
END
llrw run -r make.llrw calls.ll -o out.ll
for text in 'byref(i16) align 4 dereferenceable(2)' 'byref([2 x i32]) align 8 dereferenceable(8)' \
    '"was"="1"' '"was"="2"'; do
    expect_contains "$text" out.ll
done
echo 'rule r { call @h(%p) => call @new(ptr dereferenceable($n) %p) }' >unbound.llrw
expect_error '$n is not bound' llrw check unbound.llrw

((LLVM_MAJOR >= 19)) || exit 0
echo 'declare i8 @h(float) memory(argmem: read)
define i8 @g(float %x) { %r = call range(i8 -1, 10) i8 @h(float nofpclass(nan inf) %x)  ret i8 %r }' >in.ll
finds 'call range(i8 -1, 10) i8 @h(float nofpclass(inf nan) _)'
misses 'call range(i8 0, 10) i8 @h(_)'
misses 'call @h(float nofpclass(zero) _)'
misses 'call @h(_) memory(read)'
finds 'call @h(_) memory($m) where $m == "argmem: read"'
echo 'rule r { %r = call range(i8 $l, $h) i8 @h(%x) memory($m) =>
  %r = call range(i8 $l, ($h + 1)) i8 @new(%x) memory($m) }' >range.llrw
llrw run -r range.llrw in.ll -o out.ll
expect_contains 'call range(i8 -1, 11) i8 @new' out.ll
