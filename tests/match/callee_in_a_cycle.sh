# shellcheck shell=bash
# The search for a callee's calls ends, and soon, whatever its address feeds.
echo 'rule drop { call @foo() => erase }' >drop.llrw
{
    cat <<'END'
declare void @foo()
define void @f() {
  call void @foo()
  %p0 = bitcast void ()* @foo to i8*
END
    for i in {1..60}; do
        echo "  %n$i = ptrtoint i8* %p$((i - 1)) to i64"
        echo "  %p$i = getelementptr i8, i8* %p$((i - 1)), i64 %n$i"
    done
    cat <<'END'
  ret void
dead:
  %g = getelementptr i8, i8* %g, i64 ptrtoint (void ()* @foo to i64)
  ret void
}
END
} >in.ll
llrw run -r drop.llrw in.ll -o out.ll
expect_lacks 'call void @foo' out.ll
