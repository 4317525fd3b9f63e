# shellcheck shell=bash
# The builder has a method for each row of the opcode table, even one that this LLVM lacks.
cat >in.ll <<'END'
define i64 @f(i8* %p) {
  ret i64 0
}
END
cat >address.lua <<'END'
return function(module)
  local fn = module:get("f")
  local ret = fn.entry.terminator
  ret:set_operand(1, llrw.builder(ret):ptrtoaddr(fn.params[1], "i64"))
end
END
if ((LLVM_MAJOR >= 22)); then
    llrw run -r address.lua in.ll -o out.ll
    opt -passes=verify -disable-output out.ll
    expect_contains '= ptrtoaddr ptr %p to i64' out.ll
else
    expect_error "LLVM $LLVM_MAJOR has no 'ptrtoaddr'" llrw run -r address.lua in.ll -o out.ll
    expect_contains address.lua:4 stderr
fi
