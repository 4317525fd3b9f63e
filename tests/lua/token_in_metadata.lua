-- LLVM crashes as it frees a module whose metadata holds `token none`.
-- RUN: expect_error "cannot hold a token" llrw run -r %s %S/../fuzz/lua/funclets.ll -o out.ll
return function(module)
  local key = module:get("key")
  for switch in key:instructions("catchswitch") do
    key:set_metadata("mine", { switch:operand(1) })
  end
end
