# shellcheck shell=bash
# A function that a new call declares gets the attributes of the longest name that fits.
printf 'declare void @gpu.old()\ndefine void @f() nounwind {\n  ret void\n}\n' >in.ll
cat >calls.lua <<'END'
llrw.default_attributes("gpu", "nounwind")
llrw.default_attributes("gpu.sync", "nounwind cold")
return function(module)
  local b = llrw.builder(module:get("f").entry.terminator)
  local function attributes(name) return table.concat(b:call(name, {}, "void").callee:attributes(), " ") end
  assert(attributes "gpu.sync" == "cold nounwind")
  assert(attributes "gpu.sync.i32" == "cold nounwind")
  assert(attributes "gpu.synchronize" == "nounwind")
  assert(attributes "gpus" == "")
  assert(attributes "gpu.old" == "")
end
END
llrw run -r calls.lua in.ll -o out.ll
sed 's/nounwind cold/nounwind cool/' calls.lua >misspelt.lua
expect_error "does not take 'nounwind cool', the default attributes of @gpu.sync" llrw run -r misspelt.lua in.ll
echo 'return function() llrw.default_attributes("a", "cold") end' >late.lua
expect_error "belongs at the top level" llrw run -r late.lua in.ll
