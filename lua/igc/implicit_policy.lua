-- Which implicit arguments a function gets: by IGC's own rule, and by the platform's policy.
-- A platform file replaces a decision with `implicit_args = { header = ..., kinds = ... }`, or
-- adds to the list with `extra`.
local kinds = require "igc.implicit_kinds"
local metadata = require "igc.metadata"
local options = require "igc.options"
local platform = require "igc.platform"
local release = require "igc.release"

local implicit_policy = {}

implicit_policy.BUILTIN_PREFIX = "__builtin_IB_"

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
  if not kinds.exists("GLOBAL_OFFSET") then return false end
  if options.AllowShortImplicitPayloadHeader ~= nil then
    return options.AllowShortImplicitPayloadHeader
  end
  local regkey = options.ShortImplicitPayloadHeader
  if regkey == 0 or regkey == 1 then return regkey == 1 end
  local legacy_bindless = metadata.get("compOpt", "UseBindlessMode")
    and metadata.get("compOpt", "UseLegacyBindlessMode")
  return not legacy_bindless and platform.fact("short_payload_header")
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

local function has_state_buffer(generation)
  if options.EnableGlobalStateBuffer ~= nil then return options.EnableGlobalStateBuffer end
  return generation > release.V1_0_12504
end

-- The release is asked last, so that it warns only where its default decides.
local function needs_state_buffer(fn)
  local _, newest = release.generations()
  return has_state_buffer(newest) and not platform.fact("xe_hp_or_later") and makes_stack_call(fn)
    and release.assumed("the default of EnableGlobalStateBuffer", "-D can set it", has_state_buffer)
end

local function add_all(list, more)
  table.move(more, 1, #more, #list + 1, list)
end

---The kind of the payload header that IGC chooses.
---@return string
function implicit_policy.igc_header()
  return allows_short_header() and "GLOBAL_OFFSET" or "PAYLOAD_HEADER"
end

---The kinds that IGC's own pass requests, in its order. Some may repeat, or be of later releases.
---@param fn llrw.Value
---@param is_entry boolean
---@param calls table<string, boolean> # as from `builtins_called`
---@param header string
---@return string[]
function implicit_policy.igc_kinds(fn, is_entry, calls, header)
  local wanted = {}
  if is_entry or calls.get_group_id or calls.get_local_thread_id then wanted[1] = "R0" end
  if is_entry and platform.fact("efficient_64_bit") then
    add_all(wanted, { "INDIRECT_DATA_POINTER", "SCRATCH_POINTER" })
  end
  if options.RequirePayloadHeader and (is_entry or calls.get_global_offset) then
    add_all(wanted, { header })
  end
  if is_entry and needs_state_buffer(fn) then
    add_all(wanted, { "IMPLICIT_ARG_BUFFER_PTR", table.unpack(LOCAL_IDS) })
  end
  if calls.get_global_offset then add_all(wanted, { header }) end
  local barriers = is_entry and options.EnableDivergentBarrierWA and options.shader == "opencl"
  for _, row in ipairs(triggered_kinds) do
    if calls[row[1]] or (barriers and row[1] == "get_local_size") then add_all(wanted, row[2]) end
  end
  return wanted
end

---The builtin whose call makes IGC request a kind, if there is one.
---@param kind string
---@return string?
function implicit_policy.trigger(kind)
  if kind == "R0" then return "get_group_id" end
  if kind == implicit_policy.igc_header() then return "get_global_offset" end
  for _, row in ipairs(triggered_kinds) do
    for _, triggered in ipairs(row[2]) do
      if triggered == kind then return row[1] end
    end
  end
end

---For each function, the set of builtins that it calls, with the three local ids as one.
---@param module llrw.Module
---@return table<llrw.Value, table<string, boolean>>
function implicit_policy.builtins_called(module)
  local by_function, prefix = {}, implicit_policy.BUILTIN_PREFIX
  for call in module:calls(prefix .. "get_*") do
    local fn, name = call.func, call.callee.name:sub(#prefix + 1)
    by_function[fn] = by_function[fn] or {}
    if name ~= "get_local_id" and not call.callee:has_attribute("visaStackCall") then
      by_function[fn][name:gsub("^get_local_id_[xyz]$", "get_local_id")] = true
    end
  end
  return by_function
end

local function check_kind(kind, where)
  kinds.check(kind, where)
  if not kinds.exists(kind) then
    require "igc.warn_once"(("%sIGC %s has no %s, so it is left out"):format(
      where, release.name(), kind))
  end
end

local function check_list(list, where)
  if type(list) ~= "table" or (#list == 0 and next(list)) then
    error(where .. 'the answer must be a list of kinds, such as { "WORK_DIM" }', 0)
  end
  for _, kind in ipairs(list) do
    check_kind(kind, where)
  end
end

local policy = llrw.policy("implicit_args", {
  header = implicit_policy.igc_header,
  kinds = implicit_policy.igc_kinds,
  extra = function() return {} end,
}, {
  header = function(kind, where)
    if kind then check_kind(kind, where) end
  end,
  kinds = check_list,
  extra = check_list,
})

local header

---The kinds that the platform's policy wants a function to have, in order.
---@param fn llrw.Value
---@param is_entry boolean
---@param calls table<string, boolean> # as from `builtins_called`
---@return string[]
function implicit_policy.wanted(fn, is_entry, calls)
  header = header or policy.header()
  local wanted, own_calls = {}, {} -- a policy may change the set that it is given
  for name in pairs(calls) do
    own_calls[name] = true
  end
  add_all(wanted, policy.kinds(fn, is_entry, own_calls, header))
  add_all(wanted, policy.extra(fn, is_entry))
  return wanted
end

return implicit_policy
