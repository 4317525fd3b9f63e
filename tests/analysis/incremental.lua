-- Makes random functions and edits them at random. After each edit, the analyses that followed it
-- must agree with those of a new copy. Some copies are kept, and what tostring says of the original
-- is printed, for incremental.sh to compare with LLVM's text of the copy.
local FUNCTIONS, EDITS = 60, 24

local seed = 1
local function pick(count)
  seed = seed * 6364136223846793005 + 1442695040888963407
  return (seed >> 33) % count + 1
end

local function one_of(list) return list[pick(#list)] end

local function collect(iterator)
  local list = {}
  for item in iterator do list[#list + 1] = item end
  return list
end

local function description()
  return {
    calls = { lane = "divergent", first = "uniform", pure = "operands", either = "either" },
    parameters = function() return { true, false } end,
    uniform_allocas = true,
    joins_outside_loops = true,
  }
end

-- An i32 that `place` may use.
local function value_for(place)
  local all = collect(place.func:instructions("add", "call", "phi", "load"))
  for _ = 1, all[1] and 4 or 0 do
    local value = one_of(all)
    if tostring(value.type) == "i32" and value:dominates(place) then return value end
  end
  return place.func.params[pick(3) == 1 and 2 or 1]
end

local function add_value(builder, a, b)
  local kind = pick(8)
  if kind == 1 then return builder:call(one_of { "lane", "first", "pure" }, { a }) end
  if kind == 2 then return builder:call("either", { a, b }) end
  local slot = builder:block().func.entry.first
  if kind == 3 and slot.opcode == "alloca" and builder:block() ~= slot.block then
    if pick(2) == 1 then builder:store(a, slot) end
    return builder:load("i32", slot)
  end
  return builder:add(a, b)
end

local function random_function(module, name, is_branching_on_lanes)
  local fn = module:add_function(name, "i32 (i32, i32)")
  local blocks = {}
  for i = 1, pick(6) + 1 do blocks[i] = fn:add_block() end
  llrw.builder(blocks[1]):alloca("i32")
  for i, block in ipairs(blocks) do
    local b = llrw.builder(block)
    local function target()
      return blocks[pick(3) > 1 and math.min(i + pick(2), #blocks) or pick(#blocks - 1) + 1]
    end
    local value = fn.params[is_branching_on_lanes and pick(2) or 1]
    for _ = 1, pick(4) == 1 and 45 or 1 do value = b:add(value, 1) end
    if i == #blocks or (i > 1 and pick(8) == 1) then
      b:ret(value)
    elseif pick(3) == 1 then
      b:br(target())
    else
      b:br(b:icmp("eq", value, 0), target(), target())
    end
  end
  return fn
end

local function add_structure(builder, a, depth)
  local function fill(arm)
    if depth > 0 and pick(3) == 1 then add_structure(arm, a, depth - 1) end
    return arm:add(a, 2)
  end
  local kind = pick(5)
  if kind == 1 then return builder:loop(a, fill) end
  local function leave(arm) arm:ret(a) end
  builder:if_then(builder:icmp("slt", a, 0), kind == 2 and leave or fill, kind > 3 and fill or nil)
end

local function edit(fn, changes_edges)
  local place
  repeat
    place = one_of(collect(one_of(collect(fn:blocks())):instructions()))
  until place.opcode ~= "phi" and place.opcode ~= "alloca"
  local block, a, b = place.block, value_for(place), value_for(place)
  local is_value = tostring(place.type) == "i32"
  local kind = pick(changes_edges and 12 or 6)
  if kind <= 2 then
    add_value(llrw.builder(place), a, b)
  elseif kind <= 4 and is_value and block.is_reachable then
    place:replace_with(kind == 3 and a or add_value(llrw.builder(place), a, b))
  elseif kind == 5 and is_value then
    place.name = place.name == "" and "named" .. pick(1 << 30) or ""
  elseif kind == 6 and not place.is_terminator and not place.has_uses then
    place:erase()
  elseif kind == 7 or kind == 8 then
    local first, blocks = block.first, fn:blocks()
    local before = collect(fn:blocks())
    local rest = place:split_block()
    assert(block.successors[1] == rest and block.next == rest and place.block == rest)
    assert(first == place or first.block == block)
    for _, old in ipairs(before) do assert(blocks() == old) end
  elseif kind == 9 or kind == 10 then
    add_structure(llrw.builder(place), a, 2)
  elseif kind > 10 and block.successors[1] then
    local middle = block:split_edge(one_of(block.successors))
    if kind == 12 then add_structure(llrw.builder(middle), fn.params[pick(2)], 1) end
  end
end

-- All that the analyses say, with blocks as their positions.
local function facts(fn, target)
  local blocks, position, lines = collect(fn:blocks()), {}, {}
  for i, block in ipairs(blocks) do position[block] = i end
  local function say(...)
    local words = table.pack(...)
    for i = 1, words.n do words[i] = tostring(position[words[i]] or words[i]) end
    lines[#lines + 1] = table.concat(words, " ")
  end
  for i, block in ipairs(blocks) do
    local loop, other = block:loop(), blocks[i * 7 % #blocks + 1]
    say(block, block.is_reachable, block.idom, block.ipdom, loop and loop.header)
    say("dominates", block:dominates(other), block:post_dominates(other))
    if loop and loop.header == block then
      say("loop", loop.depth, loop.parent and loop.parent.header, table.unpack(loop.blocks))
    end
    say("predecessors", table.unpack(block.predecessors))
    for inst in block:instructions() do
      say(block, inst.opcode, inst:is_uniform(target))
    end
  end
  return lines
end

return function(module)
  for _, name in ipairs { "lane", "first", "pure" } do
    module:declare("i32 @" .. name .. "(i32)")
  end
  module:declare("i32 @either(i32, i32)")
  local kept = description()
  for number = 1, FUNCTIONS do
    local fn = random_function(module, "f" .. number, number % 3 == 0)
    for step = 1, EDITS do
      for _ = 1, pick(4) == 1 and 3 or 1 do edit(fn, number % 2 == 0) end
      local copy = fn:clone(("copy%d_%d"):format(number, step))
      local followed, fresh = facts(fn, pick(2) == 1 and kept or description()), facts(copy, kept)
      for i = 1, math.max(#followed, #fresh) do
        if followed[i] ~= fresh[i] then
          error(("%s: %s, but afresh %s"):format(copy.name, followed[i], fresh[i]))
        end
      end
      if step % 6 == 0 then
        for inst in fn:instructions() do print(tostring(inst)) end
      else
        copy:erase()
      end
    end
    fn:erase()
  end
end
