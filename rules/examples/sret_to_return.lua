local sret = {}

-- An object whose address is kept, as by a C++ constructor, cannot be built elsewhere and copied.
local function is_captured(pointer)
  for _, user in ipairs(pointer.users) do
    if user.opcode == "getelementptr" or user.opcode == "bitcast" then
      if is_captured(user) then return true end
    elseif user.called then
      for i, argument in ipairs(user.operands) do
        if argument == pointer and not user:has_attribute("nocapture", i) then return true end
      end
    elseif user.opcode ~= "load" and (user.opcode ~= "store" or user:operand(1) == pointer) then
      return true
    end
  end
end

-- The bits that a load of the type reads. The rest is padding, where a union may keep data.
local function data_bits(T)
  if T.kind == "array" then return T.length * data_bits(T.element) end
  if T.kind == "pointer" then return 8 * T.size end
  local bits = T.width or 0
  for _, member in ipairs(T.members or {}) do bits = bits + data_bits(member) end
  return bits
end

local function convert(fn)
  local out, site = fn.params[1], fn.users[1]
  local m = site and site.callee == fn and site:match("call %f(sret($T) _, ...)")
  if not (m and m.T.size and out:has_attribute("noalias")) or is_captured(out) then return end
  local T, slot = m.T, nil
  local alignment = tonumber(out:attribute("align")) or T.alignment
  local result = data_bits(T) == 8 * T.size and T or ("[%d x i8]"):format(T.size)
  local change = {
    params = { table.unpack(fn.params, 2) },
    result = result,
    at_entry = function(b)
      slot = b:build("alloca $T, align $a", { T = T, a = alignment })
      out:replace_uses(slot.type == out.type and slot or b:addrspacecast(slot, out.type))
    end,
    at_return = function(b) return b:load(result, slot, alignment) end,
    after_call = function(b, call, arguments) b:store(call, arguments[1], alignment) end,
  }
  if fn:can_change_signature(change) then fn:change_signature(change) end
end

---Returns as a value what internal functions write through an `sret` parameter.
---@param module llrw.Module
function sret.to_return(module)
  -- Callees come first, so that a function which only passes its `sret` on can follow.
  for _, group in ipairs(module:bottom_up()) do
    for _, fn in ipairs(group) do
      if fn.linkage == "internal" or fn.linkage == "private" then convert(fn) end
    end
  end
end

return sret
