-- A location may not stand in other metadata, even of a kind that LLVM does not know.
-- RUN: expect_error "DILocation not allowed" llrw run -r %s %S/../fuzz/lua/debug.ll -o out.ll
return function(module)
  local small = module:get("small")
  small:set_metadata("mine", { (small.entry.terminator:metadata("dbg")) })
end
