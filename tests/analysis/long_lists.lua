-- Long lists of named metadata and of a loop's blocks behave as tables of their own.
-- RUN: : > %t.ll; llrw run -r %s %t.ll -o %t.out
return function(module)
  for i = 1, 40 do
    local list = module:metadata("mine") or {}
    table.insert(list, { i })
    assert(#list == i and list[i][1] == i and list[i + 1] == nil)
    module:set_metadata("mine", list)
  end
  local old, edited = module:metadata("mine"), module:metadata("mine")
  edited[3][1] = -3
  edited[41] = { 41 }
  module:set_metadata("mine", edited)
  assert(module:metadata("mine")[3][1] == -3 and #module:metadata("mine") == 41)
  assert(#old == 40 and old[3][1] == 3)
  local shortened = module:metadata("mine")
  table.remove(shortened, 1)
  module:set_metadata("mine", shortened)
  assert(module:metadata("mine")[1][1] == 2 and #module:metadata("mine") == 40)
  module:set_metadata("mine", old)
  local count = 0
  for i, node in pairs(module:metadata("mine")) do
    assert(node[1] == i)
    count = count + 1
  end
  assert(count == 40)

  local fn = module:add_function("f", "void (i32)")
  local ret, last = llrw.builder(fn:add_block()):ret(), nil
  llrw.builder(ret):loop(3, function(body)
    for _ = 1, 20 do body:if_then(true, function(arm) last = arm:add(fn.params[1], 1) end) end
  end)
  local before = last:loop()
  local rest = last:split_block()
  local after = last:loop()
  assert(#before.blocks == 42 and #after.blocks == 43)
  assert(after.blocks[1] == after.header and after.blocks[42] == rest)
  table.remove(after.blocks)
  assert(#last:loop().blocks == 43)
  for _, block in ipairs(before.blocks) do assert(block ~= rest) end
end
