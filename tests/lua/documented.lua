-- What docs/lua.md says in passing, and where our Lua differs from the manual.
-- RUN: llrw run -r %s %S/documented.ll | FileCheck %s
-- RUN: echo 'return function() pcall(error, "not enough memory", 0) print "caught" end' >caught.lua
-- RUN: expect_error "more memory than the limit" llrw run -r caught.lua %S/documented.ll
-- CHECK: optnone
-- CHECK: call void {{(bitcast .*)?}}@b
return function(module)
  local f = module:get("f")
  local entry = f.entry.next.first.incoming[1]
  assert(entry.value.number == 1 and entry.block == f.entry)
  module:get("a"):replace_uses(module:get("b"))
  for _, text in ipairs {
    "float 1.5", "i8* null", "i8 poison", "<2 x i8> <i8 1, i8 2>", "[4 x i8] zeroinitializer",
  } do
    assert(llrw.constant(text).is_constant)
  end

  assert(tostring(setmetatable({}, { __name = "Point" })):find("^table: #%d+$"))
  local first = math.random(1 << 40)
  assert(select("#", math.randomseed()) == 0 and math.random(1 << 40) == first)
  assert(collectgarbage("count") > 0 and not pcall(collectgarbage, "stop"))
end
