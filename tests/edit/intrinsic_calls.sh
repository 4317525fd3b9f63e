# shellcheck shell=bash
# No edit turns a call into one that its intrinsic does not take. LLVM would crash on it.
need_llvm 16 19 22 # where a call's type need not be its callee's
cat >in.ll <<'END'
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @short()
declare void @varying(ptr, i8, i64, i1)
declare void @fitting(ptr, i8, i64, i1)

define void @f(ptr %p, i1 %v, ptr %given) nounwind {
  %frozen = freeze ptr %p
  call void %frozen()
  call void %given()
  call void @short()
  call void @varying(ptr %p, i8 0, i64 1, i1 %v)
  call void @fitting(ptr %p, i8 0, i64 1, i1 false)
  ret void
}
END
type='does not have the type of the intrinsic @llvm.memset.p0.i64'

cat >edits.lua <<END
local function refused(words, ...)
  local ok, problem = pcall(...)
  assert(not ok and tostring(problem):find(words, 1, true), tostring(problem))
end

return function(module)
  local memset, f = module:get("llvm.memset.p0.i64"), module:get("f")
  local short, varying, frozen = module:get("short"), module:get("varying"), f.entry.first
  local literal = "argument 4 of @llvm.memset.p0"
  refused("$type", short.replace_uses, short, memset)
  refused("$type", frozen.replace_uses, frozen, memset)
  refused("$type", llrw.clone_instructions, { frozen.next }, f.entry.terminator, { [frozen] = memset })
  local copy = module:add_function("copy", "void (ptr, i1, ptr)")
  refused("$type", f.clone_body_into, f, copy, { [f.params[3]] = memset })
  refused(literal, varying.replace_uses, varying, memset)

  memset:erase()
  refused(literal, function() varying.name = "llvm.memset.p0.i64" end)
  local fitting = module:get("fitting")
  fitting.name = "llvm.memset.p0.i64"
  refused("operand 4", frozen.set_operand, fitting.users[1], 4, f.params[2])
end
END
llrw run -r edits.lua in.ll -o out.ll
expect_contains 'call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 false)' out.ll

cat >fits.lua <<'END'
return function(module) module:get("fitting"):replace_uses(module:get("llvm.memset.p0.i64")) end
END
llrw run -r fits.lua in.ll -o out.ll
expect_contains 'call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 false)' out.ll

echo 'rule root { %r = freeze _ => %r = @llvm.memset.p0.i64 }' >root.llrw
expect_error "$type" llrw run -r root.llrw in.ll
cat >other.llrw <<'END'
rule other {
  call @fitting(%p, ...)
  with %l = freeze %p
=>
  %l = @llvm.memset.p0.i64
  keep
}
END
expect_error "$type" llrw run -r other.llrw in.ll
