-- The lists of implicit arguments in !igc.functions, with all that their entries say.
local metadata = require "igc.metadata"
local params = require "igc.implicit_params"

local entries = {}

---@class igc.Entry
---@field param igc.Param
---@field explicit integer? # the position, from 0, of the explicit parameter that it describes
---@field offset integer? # in bytes, into that parameter if it is a struct

local LIST = "implicit_arg_desc"

local function field(node, key)
  return metadata.plain((metadata.child(node, key) or {})[2])
end

---@param fn llrw.Value
---@param record igc.Record
---@return igc.Entry[]
function entries.read(fn, record)
  params.of_kind("R0") -- a release that keeps its lists elsewhere is refused here
  local list, found = metadata.child(record.fields, LIST) or {}, {}
  for i = 2, #list do
    local node = type(list[i]) == "table" and list[i] or {}
    local entry = {
      param = params.of_id(metadata.plain(node[1]), fn),
      explicit = field(node, "explicit_arg_num"),
      offset = field(node, "struct_arg_offset"),
    }
    if entry.param.describes and not (entry.explicit and fn.params[entry.explicit + 1]) then
      error(("@%s lists %s for none of its parameters"):format(fn.name, entry.param.kind), 0)
    end
    found[i - 1] = entry
  end
  return found
end

---Replaces the list in a record, or with nil removes it. The caller saves !igc.functions.
---@param record igc.Record
---@param list igc.Entry[]?
function entries.write(record, list)
  local node = { LIST }
  for i, entry in ipairs(list or {}) do
    node[i + 1] = {
      entry.param.id,
      entry.explicit and { "explicit_arg_num", entry.explicit },
      entry.offset and { "struct_arg_offset", entry.offset },
    }
  end
  local _, position = metadata.child(record.fields, LIST)
  if position then table.remove(record.fields, position) end
  if list then table.insert(record.fields, metadata.list_position(record.fields), node) end
end

---Text that is equal for entries that stand for the same argument of a function.
---@param entry igc.Entry
---@return string
function entries.key(entry)
  if not entry.param.describes then return entry.param.kind end
  return ("%s of parameter %d%s"):format(entry.param.kind, entry.explicit + 1,
    entry.offset and " at byte " .. entry.offset or "")
end

local function only_stored_value(slot)
  local stored
  for _, user in ipairs(slot.users) do
    if user.opcode == "store" and user.pointer == slot and not stored then
      stored = user:operand(1)
    elseif user.opcode ~= "load" then
      return nil
    end
  end
  return stored
end

-- The parameter that a value is a cast or, as in unoptimized code, a copy of.
local function parameter_behind(value)
  local seen = {}
  while value and not seen[value] do
    seen[value] = true
    value = value:through("bitcast", "addrspacecast", "ptrtoint", "inttoptr", "trunc", "zext")
    if value.kind == "argument" then return value end
    local is_copy = value.opcode == "load" and value.pointer.opcode == "alloca"
    value = is_copy and only_stored_value(value.pointer)
  end
end

---An entry of a callee, as its caller would list it: an image has another position there.
---@param entry igc.Entry
---@param call llrw.Value
---@return igc.Entry
function entries.for_caller(entry, call)
  if not entry.param.describes then return { param = entry.param } end
  local source = entry.param.describes == "parameter"
    and parameter_behind(call.operands[entry.explicit + 1])
  if not source then
    error(("@%s needs %s, which @%s cannot take from a parameter of its own"):format(
      call.callee.name, entries.key(entry), call.func.name), 0)
  end
  return { param = entry.param, explicit = source.index - 1 }
end

return entries
