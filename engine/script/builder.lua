-- llrw.builder: an insertion point, with a method for every instruction. Each method writes a line
-- of the rule language, so scripts get the same inference and checks as rules.
local host = ...
local fail, list_length = host.fail, host.list_length

local Builder = {}
Builder.__index = Builder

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

-- New code goes before the anchor, or at its end if it is a block. It gets the debug location of
-- `located_like`.
local function move_to(self, anchor, located_like)
  self.anchor, self.located_like = anchor, located_like
  return self
end

function Builder:before(inst)
  return move_to(self, host.anchor_before(expect(inst, "instruction")), inst)
end

function Builder:after(inst)
  return move_to(self, host.anchor_after(expect(inst, "instruction")), inst)
end

function Builder:at_start(block)
  return move_to(self, host.anchor_at_start(expect(block, "block")), block.first)
end

function Builder:at_end(block)
  if expect(block, "block").terminator then return self:before(block.terminator) end
  return move_to(self, block, self.located_like)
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

local function build_one(self, text, bindings)
  return (self:build(text, bindings))
end

-- Names each item of a list %v1, %v2, ..., so that Lua numbers can stand among values.
local function spread(list, bindings, format)
  local names = {}
  for i = 1, list_length(list) do
    bindings["v" .. i] = list[i]
    names[i] = (format or "%s"):format("%v" .. i)
  end
  return table.concat(names, ", ")
end

local function then_space(text)
  return text and text .. " " or ""
end

local function after_comma(text)
  return text and ", " .. text or ""
end

-- The method for a row of the opcode table takes ([predicate], operands..., [type], [flags]).
local function regular_method(opcode, row)
  local keys, operands = { row.has_predicate and "p" or nil }, {}
  for i = 1, row.operands do
    local key = (row.has_condition and "cabdef" or "abcdef"):sub(i, i)
    keys[#keys + 1], operands[i] = key, "%" .. key
  end
  keys[#keys + 1] = row.is_cast and "T" or nil
  local rest = (row.has_predicate and " $p" or "") .. (operands[1] and " " or "")
    .. table.concat(operands, ", ") .. (row.is_cast and " to $T" or "")
  return function(self, ...)
    local bindings, flags = {}, row.has_flags and select(#keys + 1, ...)
    for i = 1, #keys do
      bindings[keys[i]] = select(i, ...)
    end
    return build_one(self, flags and opcode .. " " .. flags .. rest or opcode .. rest, bindings)
  end
end

-- The methods written out below replace these, where an opcode has more to it than its row says.
for opcode, row in pairs(host.regular_opcodes()) do
  Builder[opcode] = regular_method(opcode, row)
end
Builder.and_, Builder.or_ = Builder["and"], Builder["or"]

for _, opcode in ipairs { "extractvalue", "insertvalue" } do
  Builder[opcode] = function(self, ...)
    local bindings, operands = {}, { ... }
    if list_length(operands) < select("#", ...) then fail("the last index is nil") end
    return build_one(self, opcode .. " " .. spread(operands, bindings), bindings)
  end
end

function Builder:shufflevector(a, b, lanes)
  local bindings = { a = a, b = b }
  local mask = spread(lanes, bindings, "i32 %s")
  return build_one(self, "shufflevector %a, %b, <" .. mask .. ">", bindings)
end

function Builder:splat(value, lanes)
  expect_typed(value, "the value to splat")
  local text = "%one = insertelement <$n x $T> poison, %v, 0\n"
    .. "shufflevector %one, poison, zeroinitializer"
  return build_one(self, text, { v = value, n = lanes, T = value.type })
end

function Builder:alloca(value_type, count)
  return build_one(self, "alloca $T" .. after_comma(count and "%n"), { T = value_type, n = count })
end

function Builder:load(value_type, pointer, alignment, flags)
  local text = "load " .. then_space(flags) .. "$T, %p" .. after_comma(alignment and "align $a")
  return build_one(self, text, { T = value_type, p = pointer, a = alignment })
end

function Builder:store(value, pointer, alignment, flags)
  local text = "store " .. then_space(flags) .. "%v, %p" .. after_comma(alignment and "align $a")
  return build_one(self, text, { v = value, p = pointer, a = alignment })
end

function Builder:getelementptr(element_type, pointer, indices, flags)
  local bindings = { T = element_type, p = pointer }
  local rest = after_comma(list_length(indices) > 0 and spread(indices, bindings))
  return build_one(self, "getelementptr " .. then_space(flags) .. "$T, %p" .. rest, bindings)
end

function Builder:fence(ordering)
  return build_one(self, "fence " .. ordering)
end

function Builder:atomicrmw(operation, pointer, value, ordering)
  local bindings = { op = operation, p = pointer, v = value }
  return build_one(self, "atomicrmw $op %p, %v " .. ordering, bindings)
end

function Builder:cmpxchg(pointer, old, new, ordering, on_failure)
  local text = "cmpxchg %p, %a, %b " .. ordering .. " " .. (on_failure or "monotonic")
  return build_one(self, text, { p = pointer, a = old, b = new })
end

function Builder:va_arg(list, value_type)
  return build_one(self, "va_arg %p, $T", { p = list, T = value_type })
end

local function call_text(callee, arguments, result, bindings)
  bindings.f, bindings.R = callee, result
  local name = type(callee) == "string" and '@"{$f}"' or "%f"
  return then_space(result and "$R") .. name .. "(" .. spread(arguments or {}, bindings) .. ")"
end

local tail_kinds = { tail = true, musttail = true, notail = true }

function Builder:call(callee, arguments, result, flags)
  local bindings, head = {}, "call "
  for flag in (flags or ""):gmatch("%S+") do
    head = tail_kinds[flag] and flag .. " " .. head or head .. flag .. " "
  end
  return build_one(self, head .. call_text(callee, arguments, result, bindings), bindings)
end

function Builder:invoke(callee, arguments, normal, unwind, result)
  local bindings = { normal = normal, pad = unwind }
  local call = call_text(callee, arguments, result, bindings)
  return build_one(self, "invoke " .. call .. " to %normal unwind %pad", bindings)
end

-- Phis and landing pads go at the top of the builder's block.
local function at_top(self, text, bindings)
  return (build_at(self, host.anchor_after_phis(self:block()), text, bindings))
end

function Builder:phi(value_type, incoming)
  local count = list_length(incoming or {})
  local phi = at_top(self, "phi $T", { T = value_type })
  for i = 1, count do
    local entry = incoming[i]
    phi:add_incoming(entry.value or entry[1], entry.block or entry[2])
  end
  return phi
end

function Builder:landingpad(value_type, clauses)
  check_place(self.anchor)
  if not self.anchor.func.personality then
    fail("this function has no personality\nhint: assign its 'personality' first")
  end
  local bindings = { T = value_type }
  local rest = list_length(clauses or {}) > 0
    and spread(clauses, bindings, "catch %s"):gsub(",", "") or "cleanup"
  return at_top(self, "landingpad $T " .. rest, bindings)
end

function Builder:ret(value)
  return build_one(self, value == nil and "ret void" or "ret %v", { v = value })
end

function Builder:br(first, if_true, if_false)
  local text = (if_true or if_false) and "br %a, %b, %c" or "br %a"
  return build_one(self, text, { a = first, b = if_true, c = if_false })
end

function Builder:switch(value, default, cases)
  local flat, bindings = {}, { v = value, default = default }
  for i = 1, list_length(cases) do
    if list_length(cases[i]) < 2 then fail("a case is a pair of a constant and a block") end
    table.move(cases[i], 1, 2, #flat + 1, flat)
  end
  return build_one(self, "switch %v, %default [" .. spread(flat, bindings) .. "]", bindings)
end

function Builder:indirectbr(address, targets)
  local bindings = { p = address }
  return build_one(self, "indirectbr %p, [" .. spread(targets, bindings) .. "]", bindings)
end

-- Control flow

local function builder_at(self, block)
  return setmetatable({ located_like = self.located_like }, Builder):at_end(block)
end

-- Ends the builder's block at its place, without a terminator. Returns that block and the next.
local function split_here(self)
  check_place(self.anchor)
  local head = self:block()
  if self.anchor == head then
    self.anchor = head.func:add_block(nil, head)
    return head, self.anchor
  end
  local rest = self.anchor:split_block()
  self.anchor = rest.first -- an alloca stays in the entry block
  head.terminator:erase()
  return head, rest
end

function Builder:if_then(condition, fill_then, fill_else)
  if not is_value(condition) and type(condition) ~= "boolean"
    or is_value(condition) and tostring(condition.type) ~= "i1" then
    fail("the condition must be an i1 value or a boolean")
  end
  local head, rest = split_here(self)
  local targets, incoming, previous = { rest, rest }, {}, head
  for i, fill in pairs { fill_then, fill_else } do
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
  local head, rest = split_here(self)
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
