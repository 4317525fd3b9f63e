-- Which implicit arguments each function needs, by the work-item builtins that it calls.
-- A platform file replaces a decision with `implicit_args = { header = ..., kinds = ... }`.
local kinds = require "igc.implicit_kinds"
local metadata = require "igc.metadata"
local open_lists = require "igc.implicit_lists"
local options = require "igc.options"
local platform = require "igc.platform"
local release = require "igc.release"

local implicit_args = {}

local PREFIX = "__builtin_IB_"
local LOCAL_IDS = { "LOCAL_ID_X", "LOCAL_ID_Y", "LOCAL_ID_Z" }

-- After R0 and the header, kinds are requested in this order.
local triggered_kinds = {
  { "get_work_dim", { "WORK_DIM" } },
  { "get_num_groups", { "NUM_GROUPS" } },
  { "get_global_size", { "GLOBAL_SIZE" } },
  { "get_local_size", { "LOCAL_SIZE" } },
  { "get_local_id", LOCAL_IDS },
  { "get_enqueued_local_size", { "ENQUEUED_LOCAL_WORK_SIZE" } },
  { "get_stage_in_grid_origin", { "STAGE_IN_GRID_ORIGIN" } },
  { "get_stage_in_grid_size", { "STAGE_IN_GRID_SIZE" } },
  { "get_sync_buffer", { "SYNC_BUFFER" } },
  { "get_assert_buffer", { "ASSERT_BUFFER_POINTER" } },
  { "get_region_group_size", { "REGION_GROUP_SIZE" } },
  { "get_region_group_wg_count", { "REGION_GROUP_WG_COUNT" } },
  { "get_region_group_barrier_buffer", { "REGION_GROUP_BARRIER_BUFFER" } },
}

local function allows_short_header()
  if release.current() < release.V2_16 then return false end
  if options.AllowShortImplicitPayloadHeader ~= nil then
    return options.AllowShortImplicitPayloadHeader
  end
  local regkey = options.ShortImplicitPayloadHeader
  if regkey == 0 or regkey == 1 then return regkey == 1 end
  local legacy_bindless = metadata.get("compOpt", "UseBindlessMode")
    and metadata.get("compOpt", "UseLegacyBindlessMode")
  return not legacy_bindless and platform.fact("short_payload_header")
end

local function uses_state_buffer()
  local enabled = options.EnableGlobalStateBuffer
  if enabled == nil then enabled = release.current() > release.V1_0_12504 end
  return enabled and not platform.fact("xe_hp_or_later")
end

-- A constant callee, such as a cast or null, is not indirect; and a cast hides a stack call.
local function makes_stack_call(fn)
  for call in fn:instructions("call") do
    local called = call.called
    if called.kind == "function" and called:has_attribute("visaStackCall") then return true end
    if not called.is_constant and called.kind ~= "assembly" then return true end
  end
  return false
end

local function add_all(list, more)
  table.move(more, 1, #more, #list + 1, list)
end

local policy = llrw.policy("implicit_args", {
  header = function() return allows_short_header() and "GLOBAL_OFFSET" or "PAYLOAD_HEADER" end,

  kinds = function(fn, is_entry, calls, header)
    local wanted = {}
    if is_entry or calls.get_group_id or calls.get_local_thread_id then wanted[1] = "R0" end
    if options.RequirePayloadHeader and (is_entry or calls.get_global_offset) then
      add_all(wanted, { header })
    end
    if is_entry and platform.fact("efficient_64_bit") then
      add_all(wanted, { "INDIRECT_DATA_POINTER", "SCRATCH_POINTER" })
    end
    if is_entry and uses_state_buffer() and makes_stack_call(fn) then
      add_all(wanted, { "IMPLICIT_ARG_BUFFER_PTR", table.unpack(LOCAL_IDS) })
    end
    if calls.get_global_offset then add_all(wanted, { header }) end
    local barriers = is_entry and options.EnableDivergentBarrierWA and options.shader == "opencl"
    for _, row in ipairs(triggered_kinds) do
      if calls[row[1]] or (barriers and row[1] == "get_local_size") then add_all(wanted, row[2]) end
    end
    return wanted
  end,
})

-- For each function, the set of builtins that it calls, with the three local ids as one.
local function builtins_called(module)
  local by_function = {}
  for call in module:calls(PREFIX .. "get_*") do
    local fn, name = call.func, call.callee.name:sub(#PREFIX + 1)
    by_function[fn] = by_function[fn] or {}
    if name ~= "get_local_id" and not call.callee:has_attribute("visaStackCall") then
      by_function[fn][name:gsub("^get_local_id_[xyz]$", "get_local_id")] = true
    end
  end
  return by_function
end

---Appends to each defined function's list the ids that it needs and lacks.
---@param module llrw.Module
function implicit_args.record(module)
  local lists, called, header = open_lists(), builtins_called(module), policy.header()
  for fn in module:functions() do
    local record = lists.records[fn]
    if record and not fn.is_declaration then
      local ids = {}
      for _, kind in ipairs(policy.kinds(fn, record.is_entry, called[fn] or {}, header)) do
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
