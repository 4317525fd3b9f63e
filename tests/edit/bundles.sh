# shellcheck shell=bash
# Bundles that a new call must drop, inherit or be given, from rules and from scripts.
cat >in.ll <<'EOF'
@handler = external global i32 (i32)*
declare i32 @direct(i32)
declare i32 @old(i32)
define i32 @f(i32 %x) {
  %p = load i32 (i32)*, i32 (i32)** @handler
  %r = call i32 %p(i32 %x) [ "ptrauth"(i32 0, i64 17), "deopt"(i32 5) ]
  ret i32 %r
}
EOF
cat >call.llrw <<'EOF'
rule direct {
  %p = load @handler
  %r = call i32 %p(%a...)
=>
  %r = call i32 @direct(%a...)
}
EOF
echo 'rule pointer { %p = load @handler => %p = @direct }' >pointer.llrw
script() {
    echo "return function(m) for c in m:get('f'):instructions('call') do $2 end end" >"$1.lua"
}
script callee "c:set_callee(m:get('direct'))"
script replace "c:replace_with(llrw.builder(c):call('direct', c.operands))"
script like "c:replace_uses((llrw.builder(c):build('call @direct(%a...) like %c',
    { a = c.operands, c = c }))) c:erase()"
for rules in call.llrw pointer.llrw callee.lua replace.lua like.lua; do
    llrw run -r $rules in.ll -o out.ll
    expect_contains 'call i32 @direct(i32 %x) [ "deopt"(i32 5) ]' out.ll
done

((LLVM_MAJOR >= 17)) || exit 0

cat >tokens.ll <<'EOF'
declare void @sync() convergent
declare void @mark(i32)
declare void @plain()
define void @f(i1 %c) convergent {
entry:
  call void @mark(i32 1)
  %entry.token = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %loop.token = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entry.token) ]
  call void @mark(i32 2)
  br i1 %c, label %loop, label %bare
bare:
  call void @mark(i32 3)
  br i1 %c, label %bare, label %exit
exit:
  call void @mark(i32 4)
  call void @sync() [ "convergencectrl"(token %entry.token) ]
  ret void
}
EOF
cat >tokens.llrw <<'EOF'
declare void @vote(i32) convergent
rule vote { call @mark(%n) => call @vote(%n) }
rule plain { call @sync() => call @plain() }
EOF
llrw run -r tokens.llrw tokens.ll -o out.ll
expect_contains '@vote(i32 1) [ "convergencectrl"(token %entry.token) ]' out.ll
expect_contains '@vote(i32 2) [ "convergencectrl"(token %loop.token) ]' out.ll
grep -B1 '@vote(i32 3) \[ "convergencectrl"' out.ll | grep -q convergence.anchor ||
    fail "a loop without a token of its own needs an anchor"
expect_contains '@vote(i32 4) [ "convergencectrl"(token %entry.token) ]' out.ll
grep -qx '  call void @plain()' out.ll || fail "a call that is not convergent takes no token"
