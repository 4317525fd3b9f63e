-- A call of llvm.dbg.* that a script has got hold of is erased with its block.
-- REQUIRES: llvm-14
-- RUN: llrw run -r %s %S/../fuzz/lua/debug.ll -o out.ll
return function(module)
  local marker = assert(module:get("llvm.dbg.value").users[1])
  module:get("work"):erase()
  assert(marker.erased)
end
