-- Records in the module's metadata the implicit arguments that each function needs.
local host = require "igc.host"
local kinds = require "igc.implicit_kinds"
local open_lists = require "igc.implicit_lists"
local policy = require "igc.implicit_policy"

host.forbid_writing_lists("igc/implicit_args")

local implicit_args = {}

---Appends to each defined function's list the ids that it needs and lacks.
---@param module llrw.Module
function implicit_args.record(module)
  local lists, called = open_lists(), policy.builtins_called(module)
  for fn in module:functions() do
    local record = lists.records[fn]
    if record and not fn.is_declaration then
      local ids = {}
      for _, kind in ipairs(policy.wanted(fn, record.is_entry, called[fn] or {})) do
        ids[#ids + 1] = kinds.id(kind) or nil
      end
      lists:append(fn, ids)
    elseif not fn.is_declaration then
      llrw.warn("@" .. fn.name .. " has no record in !igc.functions, so no implicit arguments")
    end
  end
  lists:save()
end

return implicit_args
