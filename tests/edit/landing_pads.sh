# shellcheck shell=bash
# A script gives C code a cleanup, which runs when a C++ exception passes through it.
need_tool "clang-$LLVM_MAJOR" c++
cat >middle.ll <<'END'
declare i32 @risky(i32)
declare void @cleanup()
declare void @llvm.trap()

define i32 @middle(i32 %n) {
entry:
  %a = call i32 @risky(i32 %n)
  %slot = alloca i32
  %b = tail call i32 @risky(i32 %a)
  ret i32 %b
}

define i32 @forwards(i32 %n) {
  %r = musttail call i32 @risky(i32 %n)
  ret i32 %r
}
END
cat >pads.lua <<'END'
local t = require "support"
return function(module)
  local fn = module:get("middle")
  local v, pad = t.locals(fn), fn:add_block("pad")
  local b = llrw.builder(pad)
  t.raises("has no personality", b.landingpad, b, "{ i8*, i32 }")
  t.raises("has no personality", v.a.make_invoke, v.a, pad)
  local personality = module:declare("i32 @__gcc_personality_v0(...)")
  t.raises("needs a body", function() module:get("risky").personality = personality end)
  fn.personality = personality
  t.equal(fn.personality, personality)
  t.raises("starts with a 'landingpad'", v.a.make_invoke, v.a, pad)
  local exception = b:landingpad("{ i8*, i32 }")
  b:call(module:get("cleanup"))
  b:resume(exception)
  t.raises("needs its personality", function() fn.personality = nil end)
  t.raises("only a call", v.slot.make_invoke, v.slot, pad)
  local forward = module:get("forwards").entry.first
  t.raises("musttail", forward.make_invoke, forward, pad)

  t.equal(v.entry.is_reachable, true) -- so that the analyses must follow
  local rest = v.a:make_invoke(pad)
  t.equal(v.a.opcode, "invoke")
  t.equal(v.a.name, "a")
  t.equal(v.a.block, v.entry)
  t.equal(v.slot.block, v.entry)
  t.equal(v.b.block, rest)
  v.b:make_invoke(pad)
  t.equal(pad.idom, v.entry)
end
END
cat >main.cpp <<'END'
#include <cstdio>
extern "C" {
int middle(int);
int risky(int n) { return n ? n - 1 : throw 0; }
void cleanup() { std::puts("cleanup"); }
}
int main() {
    for (int n = 0; n < 3; n++)
        try { std::printf("%d\n", middle(n)); } catch (int) { std::puts("caught"); }
}
END
llrw run -I "$SOURCE_DIR/tests/lua" -r pads.lua middle.ll -o out.ll
"clang-$LLVM_MAJOR" -w -fPIC -c out.ll
c++ main.cpp out.o -o program
expect_output $'cleanup\ncaught\ncleanup\ncaught\n0' ./program
