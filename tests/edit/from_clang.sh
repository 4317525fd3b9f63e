# shellcheck shell=bash
# Edits of what clang makes: assignment tracking, and an intrinsic that can throw.
need_llvm 19 20 21 22
need_tool "clang-$LLVM_MAJOR"
cat >assign.c <<'EOF'
void use(char *, int *);
void f(int n) { char bytes[64] = {0}; int copy = n; if (n) use(bytes, &copy); }
EOF
"clang-$LLVM_MAJOR" -O2 -g -S -emit-llvm assign.c -o in.ll
expect_contains DIAssignID in.ll
edit() {
    echo "return function(m) local f = m:get('f') $1 end" >edit.lua
    llrw run -r edit.lua in.ll -o out.ll
    opt -O2 -disable-output out.ll 2>warnings
    [[ ! -s warnings ]] || fail "$1: $(cat warnings)"
}
edit "for c in m:calls('llvm.memset') do c:erase() end"
expect_lacks 'call void @llvm.memset' out.ll
edit "for s in f:instructions('store') do s:clone() s:erase() end"
edit "f:clone('g') f:erase()"
edit "f:clone('g')"
edit "local entry = f.entry local new = f:add_block('') llrw.builder(new):ret()
    entry:instructions('store')():split_block('') entry:replace_successor(entry.next, new)
    f:remove_unreachable_blocks()"
edit "for s in f:instructions('store') do
    llrw.builder(s):build('store %v, %p like %s', { v = s:operand(1), p = s.pointer, s = s })
    s:erase() end"
grep -q 'store .*DIAssignID' out.ll || fail "a rebuilt store is the same assignment"
llrw run -r examples/expand_memset in.ll -o out.ll
expect_lacks 'call void @llvm.memset' out.ll

cat >await.ll <<'EOF'
declare void @wrapper(ptr, ptr)
declare i32 @personality(...)
define void @f(ptr %a, ptr %h) presplitcoroutine personality ptr @personality {
  invoke void @llvm.coro.await.suspend.void(ptr %a, ptr %h, ptr @wrapper) to label %ok unwind label %bad
ok:
  ret void
bad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
EOF
cat >await.llrw <<'EOF'
rule same {
  %r = call @llvm.coro.await.suspend.void(%a...)
=>
  call @llvm.coro.await.suspend.void(%a...) like %r
}
steps { once }
EOF
llrw run -r await.llrw await.ll -o out.ll
expect_contains 'invoke void @llvm.coro.await.suspend.void' out.ll
