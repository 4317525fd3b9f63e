-- Gives each function the implicit arguments of the functions that it calls.
local entries = require "igc.implicit_entries"
local host = require "igc.host"
local metadata = require "igc.metadata"
local options = require "igc.options"
local release = require "igc.release"

host.forbid_writing_lists("igc/propagate_args", "BuiltinCallGraphAnalysis")

local propagate_args = {}

local FORCE_INLINE = 1 -- a value of FunctionControl

-- By id, but with the pieces of structs last, in the order of their bytes.
local function comes_first(a, b)
  local a_is_piece, b_is_piece = a.param.describes == "struct", b.param.describes == "struct"
  if a_is_piece ~= b_is_piece then return b_is_piece end
  if a.param ~= b.param and not a_is_piece then return a.param.id < b.param.id end
  if a.explicit ~= b.explicit then return a.explicit < b.explicit end
  return (a.offset or 0) < (b.offset or 0)
end

-- What the functions of one cycle need, with what their callees outside it need.
local function needs_of_group(group, records, needs)
  local list, present = {}, {}
  local function add(entry)
    local key = entries.key(entry)
    if not present[key] then
      present[key] = true
      list[#list + 1] = entry.param.describes and entry or { param = entry.param }
    end
  end
  for _, fn in ipairs(group) do
    for _, entry in ipairs(records[fn] and entries.read(fn, records[fn]) or {}) do
      add(entry)
    end
    for call in fn:instructions("call") do
      for _, entry in ipairs(needs[call.callee] or {}) do
        add(entries.for_caller(entry, call))
      end
    end
  end
  table.sort(list, comes_first)
  return list
end

-- A subroutine reads what it can with intrinsics, so only its kernel has to list those.
local function listed_by(fn, record, needed)
  if record.is_entry or fn:has_attribute("visaStackCall")
    or not options.EnableImplicitArgAsIntrinsic then
    return needed
  end
  local list = {}
  for _, entry in ipairs(needed) do
    if not entry.param.intrinsic then list[#list + 1] = entry end
  end
  return list
end

local function is_reached_from_outside(fn)
  if fn.linkage ~= "internal" and fn.linkage ~= "private" then return true end
  for _, user in ipairs(fn.users) do
    if user.called ~= fn then return true end
  end
  return false
end

-- The functions on the first path of calls to each stack call that needs arguments. As in IGC, none
-- at all if one of them is recursive.
local function paths_to_stack_calls(module, needs, records)
  local marked, visited, path = {}, {}, {}
  local function visit(fn)
    if visited[fn] then return end
    visited[fn], path[#path + 1] = true, fn
    if fn:has_attribute("visaStackCall") and #(needs[fn] or {}) > 0 then
      for _, on_path in ipairs(path) do
        local is_entry = records[on_path] and records[on_path].is_entry
        marked[on_path] = not is_entry or release.current() == release.V1_0_12504 or nil
      end
    end
    for _, callee in ipairs(fn.callees) do
      visit(callee)
    end
    path[#path] = nil
  end
  for fn in module:functions() do
    if not fn.is_declaration and is_reached_from_outside(fn) then visit(fn) end
  end
  for fn in pairs(marked) do
    if fn:has_attribute("hasRecursion") then return {} end
  end
  return marked
end

local function inlines_stack_calls()
  if options.ForceInlineStackCallWithImplArg ~= nil then
    return options.ForceInlineStackCallWithImplArg
  end
  return release.assumed("the default of ForceInlineStackCallWithImplArg", "-D can set it",
    function(generation) return generation == release.V1_0_12504 end)
end

local function force_inline(fn)
  fn:remove_attribute("visaStackCall")
  fn:remove_attribute("noinline")
  fn:remove_attribute("optnone") -- which is invalid without noinline
  fn:add_attribute("alwaysinline")
end

---Rewrites each defined function's list, and marks for inlining the stack calls that need one.
---@param module llrw.Module
function propagate_args.propagate(module)
  if options.FunctionControl == FORCE_INLINE then return end
  local all_records, records = metadata.function_records()
  local needs = {}
  for _, group in ipairs(module:bottom_up()) do
    if not group[1].is_declaration then
      local needed = needs_of_group(group, records, needs)
      for _, fn in ipairs(group) do
        needs[fn] = needed
        if records[fn] then
          entries.write(records[fn], listed_by(fn, records[fn], needed))
        else
          llrw.warn("it has no record in !igc.functions, so no implicit arguments", fn)
        end
      end
    end
  end
  if #all_records > 0 then module:set_metadata("igc.functions", all_records) end
  for fn in pairs(paths_to_stack_calls(module, needs, records)) do
    if not fn:has_attribute("referenced-indirectly") and inlines_stack_calls() then
      force_inline(fn)
    end
  end
end

return propagate_args
