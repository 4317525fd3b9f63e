-- llrw.builder: an insertion point, with a method for every instruction. Each method writes a line
-- of the rule language, so scripts get the same inference and checks as rules.
local host = ...
local fail = host.fail

local Builder = {}
Builder.__index = Builder

local function is_pad(inst)
  return inst.opcode == "landingpad" or inst.opcode == "catchpad" or inst.opcode == "cleanuppad"
end

local function is_musttail(inst)
  return inst ~= nil and inst.opcode == "call" and inst.flags.musttail
end

local function is_value(value)
  return type(value) == "userdata" and getmetatable(value) == "value"
end

-- For operands whose place does not give a Lua number a type.
local function expect_typed(value, what)
  if not is_value(value) then
    fail(("%s must be an IR value, not a Lua %s\n"):format(what, type(value))
      .. 'hint: give a number a type with llrw.constant("i32 1")')
  end
end

local function expect(value, kind)
  if not is_value(value) or value.kind ~= kind then
    fail(("expected %s %s"):format(kind == "block" and "a" or "an", kind))
  end
  return value
end

-- The first place from `inst` on where an ordinary instruction may stand.
local function place_at(self, block, inst, located_like)
  while inst and (inst.opcode == "phi" or is_pad(inst)) do
    inst = inst.next
  end
  self.anchor, self.located_like = inst or block, located_like
  return self
end

function Builder:before(inst)
  local previous = expect(inst, "instruction").previous
  if inst.opcode == "ret" and previous and previous.opcode == "bitcast" then
    previous = previous.previous
  end
  return place_at(self, inst.block, is_musttail(previous) and previous or inst, inst)
end

function Builder:after(inst)
  expect(inst, "instruction")
  if is_musttail(inst) or (inst.is_terminator and inst.opcode ~= "invoke") then
    fail("nothing can follow a terminator or a musttail call")
  elseif inst.opcode ~= "invoke" then
    return place_at(self, inst.block, inst.next, inst)
  end
  local normal = inst.successors[1]
  if #normal.predecessors > 1 or normal.first.opcode == "phi" then
    normal = inst.block:split_edge(normal)
  end
  return place_at(self, normal, normal.first, inst)
end

function Builder:at_start(block)
  return place_at(self, block, expect(block, "block").first, block.first)
end

function Builder:at_end(block)
  if expect(block, "block").terminator then return self:before(block.terminator) end
  return place_at(self, block, nil, self.located_like)
end

function Builder:block()
  return self.anchor.block or self.anchor
end

local function check_place(anchor)
  if not anchor or anchor.erased then
    fail("the builder has no place, or its instruction was erased\n"
      .. "hint: set one with before, after, at_start or at_end")
  end
end

local function build_at(self, anchor, text, bindings)
  check_place(anchor)
  local like = self.located_like
  if like and (like.erased or like.func ~= anchor.func) then like = nil end
  return host.build(anchor, like, text, bindings)
end

function Builder:build(text, bindings)
  return build_at(self, self.anchor, text, bindings)
end

local function one(self, text, bindings)
  return (self:build(text, bindings))
end

-- Names each item of a list %v1, %v2, ..., so that Lua numbers can stand among values.
local function spread(list, bindings, format)
  local names = {}
  for i, item in ipairs(list) do
    bindings["v" .. i] = item
    names[i] = (format or "%s"):format("%v" .. i)
  end
  return table.concat(names, ", ")
end

local function words(text)
  return text and text .. " " or ""
end

local function extra(text)
  return text and ", " .. text or ""
end

local binary = "add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem"
for opcode in binary:gmatch("%S+") do
  Builder[opcode] = function(self, a, b, flags)
    return one(self, opcode .. " " .. words(flags) .. "%a, %b", { a = a, b = b })
  end
end
Builder.and_, Builder.or_ = Builder["and"], Builder["or"]

local casts = "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr "
  .. "bitcast addrspacecast"
for opcode in casts:gmatch("%S+") do
  Builder[opcode] = function(self, value, to, flags)
    return one(self, opcode .. " " .. words(flags) .. "%a to $T", { a = value, T = to })
  end
end

for _, opcode in ipairs { "icmp", "fcmp" } do
  Builder[opcode] = function(self, predicate, a, b, flags)
    return one(self, opcode .. " " .. words(flags) .. "$p %a, %b", { p = predicate, a = a, b = b })
  end
end

function Builder:fneg(value, flags)
  return one(self, "fneg " .. words(flags) .. "%a", { a = value })
end

function Builder:select(condition, a, b, flags)
  return one(self, "select " .. words(flags) .. "%c, %a, %b", { c = condition, a = a, b = b })
end

local operand_counts = { freeze = 1, resume = 1, extractelement = 2, insertelement = 3 }
for opcode, count in pairs(operand_counts) do
  local operands = ("%a, %b, %c"):sub(1, 4 * count - 2)
  Builder[opcode] = function(self, a, b, c)
    return one(self, opcode .. " " .. operands, { a = a, b = b, c = c })
  end
end

for _, opcode in ipairs { "extractvalue", "insertvalue" } do
  Builder[opcode] = function(self, ...)
    local bindings = {}
    return one(self, opcode .. " " .. spread({ ... }, bindings), bindings)
  end
end

function Builder:shufflevector(a, b, lanes)
  local bindings = { a = a, b = b }
  return one(self, "shufflevector %a, %b, <" .. spread(lanes, bindings, "i32 %s") .. ">", bindings)
end

function Builder:splat(value, lanes)
  expect_typed(value, "the value to splat")
  local text = "%one = insertelement <$n x $T> poison, %v, 0\n"
    .. "shufflevector %one, poison, zeroinitializer"
  return one(self, text, { v = value, n = lanes, T = value.type })
end

function Builder:alloca(value_type, count)
  return one(self, "alloca $T" .. extra(count and "%n"), { T = value_type, n = count })
end

function Builder:load(value_type, pointer, alignment, flags)
  local text = "load " .. words(flags) .. "$T, %p" .. extra(alignment and "align $a")
  return one(self, text, { T = value_type, p = pointer, a = alignment })
end

function Builder:store(value, pointer, alignment, flags)
  local text = "store " .. words(flags) .. "%v, %p" .. extra(alignment and "align $a")
  return one(self, text, { v = value, p = pointer, a = alignment })
end

function Builder:getelementptr(element_type, pointer, indices, flags)
  local bindings = { T = element_type, p = pointer }
  local rest = extra(indices[1] and spread(indices, bindings))
  return one(self, "getelementptr " .. words(flags) .. "$T, %p" .. rest, bindings)
end

function Builder:fence(ordering)
  return one(self, "fence " .. ordering)
end

function Builder:atomicrmw(operation, pointer, value, ordering)
  return one(self, "atomicrmw $op %p, %v " .. ordering, { op = operation, p = pointer, v = value })
end

function Builder:cmpxchg(pointer, old, new, ordering, on_failure)
  local text = "cmpxchg %p, %a, %b " .. ordering .. " " .. (on_failure or "monotonic")
  return one(self, text, { p = pointer, a = old, b = new })
end

function Builder:va_arg(list, value_type)
  return one(self, "va_arg %p, $T", { p = list, T = value_type })
end

local function call_text(callee, arguments, result, bindings)
  bindings.f, bindings.R = callee, result
  local name = type(callee) == "string" and '@"{$f}"' or "%f"
  return words(result and "$R") .. name .. "(" .. spread(arguments or {}, bindings) .. ")"
end

local tail_kinds = { tail = true, musttail = true, notail = true }

function Builder:call(callee, arguments, result, flags)
  local bindings, head = {}, "call "
  for flag in (flags or ""):gmatch("%S+") do
    head = tail_kinds[flag] and flag .. " " .. head or head .. flag .. " "
  end
  return one(self, head .. call_text(callee, arguments, result, bindings), bindings)
end

function Builder:invoke(callee, arguments, normal, unwind, result)
  local bindings = { normal = normal, pad = unwind }
  local call = call_text(callee, arguments, result, bindings)
  return one(self, "invoke " .. call .. " to %normal unwind %pad", bindings)
end

-- Phis and landing pads go at the top of the builder's block.
local function at_top(self, text, bindings)
  local block = self:block()
  local first = block.first
  while first and first.opcode == "phi" do
    first = first.next
  end
  return (build_at(self, first or block, text, bindings))
end

function Builder:phi(value_type, incoming)
  local phi = at_top(self, "phi $T", { T = value_type })
  for _, entry in ipairs(incoming or {}) do
    phi:add_incoming(entry.value or entry[1], entry.block or entry[2])
  end
  return phi
end

function Builder:landingpad(value_type, clauses)
  local bindings = { T = value_type }
  local rest = clauses and clauses[1] and spread(clauses, bindings, "catch %s"):gsub(",", "")
    or "cleanup"
  return at_top(self, "landingpad $T " .. rest, bindings)
end

function Builder:ret(value)
  return one(self, value == nil and "ret void" or "ret %v", { v = value })
end

function Builder:br(first, if_true, if_false)
  local text = if_true and "br %a, %b, %c" or "br %a"
  return one(self, text, { a = first, b = if_true, c = if_false })
end

function Builder:switch(value, default, cases)
  local flat, bindings = {}, { v = value, default = default }
  for _, case in ipairs(cases) do
    table.move(case, 1, 2, #flat + 1, flat)
  end
  return one(self, "switch %v, %default [" .. spread(flat, bindings) .. "]", bindings)
end

function Builder:indirectbr(address, targets)
  local bindings = { p = address }
  return one(self, "indirectbr %p, [" .. spread(targets, bindings) .. "]", bindings)
end

function Builder:unreachable()
  return one(self, "unreachable")
end

-- Control flow

local function builder_at(self, block)
  return setmetatable({ located_like = self.located_like }, Builder):at_end(block)
end

-- Ends the builder's block at its place, without a terminator. Returns that block and the next.
local function cut(self)
  check_place(self.anchor)
  local head = self:block()
  if self.anchor == head then
    self.anchor = head.func:add_block(nil, head)
    return head, self.anchor
  end
  local rest = self.anchor:split_block()
  head.terminator:erase()
  return head, rest
end

function Builder:if_then(condition, fill_then, fill_else)
  if not is_value(condition) and type(condition) ~= "boolean"
    or is_value(condition) and tostring(condition.type) ~= "i1" then
    fail("the condition must be an i1 value or a boolean")
  end
  local head, rest = cut(self)
  local targets, incoming, previous = { rest, rest }, {}, head
  for i, fill in ipairs { fill_then, fill_else } do
    targets[i] = head.func:add_block(nil, previous)
    local arm = builder_at(self, targets[i])
    local value = fill(arm)
    previous = arm:block()
    if not previous.terminator then
      arm:br(rest)
      if value ~= nil then incoming[#incoming + 1] = { value, previous } end
    end
  end
  builder_at(self, head):br(condition, targets[1], targets[2])
  if #incoming == 2 then
    local typed = is_value(incoming[1][1]) and incoming[1][1] or incoming[2][1]
    expect_typed(typed, "the result of at least one arm")
    return self:phi(typed.type, incoming)
  end
end

function Builder:loop(count, fill)
  local head, rest = cut(self)
  local header = head.func:add_block(nil, head)
  local body = head.func:add_block(nil, header)
  builder_at(self, head):br(header)
  local test, step = builder_at(self, header), builder_at(self, body)
  local index = test:phi(type(count) == "number" and "i64" or count.type, { { 0, head } })
  test:br(test:icmp("ult", index, count), body, rest)
  fill(step, index)
  if step:block().terminator then return end
  index:add_incoming(step:add(index, 1, "nuw"), step:block())
  step:br(header)
end

return function(place)
  local builder = setmetatable({}, Builder)
  if place == nil then return builder end
  if type(place) == "userdata" and place.kind == "block" then return builder:at_end(place) end
  return builder:before(place)
end
