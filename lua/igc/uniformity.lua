-- IGC's idea of uniformity, as a description for the engine's analysis.
local kinds = require "igc.implicit_kinds"
local metadata = require "igc.metadata"
local open_lists = require "igc.implicit_lists"
local platform = require "igc.platform"
local release = require "igc.release"
local uniform_calls = require "igc.uniform_calls"

local uniformity = {}

local per_lane = { LOCAL_ID_X = true, LOCAL_ID_Y = true, LOCAL_ID_Z = true, RT_STACK_ID = true }

local types = {
  R0 = "<8 x i32>", PAYLOAD_HEADER = "<8 x i32>", GLOBAL_OFFSET = "<3 x i32>", WORK_DIM = "i32",
  NUM_GROUPS = "<3 x i32>", GLOBAL_SIZE = "<3 x i32>", LOCAL_SIZE = "<3 x i32>",
  ENQUEUED_LOCAL_WORK_SIZE = "<3 x i32>",
  STAGE_IN_GRID_ORIGIN = "<3 x i32>", STAGE_IN_GRID_SIZE = "<3 x i32>",
}

local pointers = {
  CONSTANT_BASE = true, GLOBAL_BASE = true, PRIVATE_BASE = true, PRINTF_BUFFER = true,
  SYNC_BUFFER = true, IMPLICIT_ARG_BUFFER_PTR = true, ASSERT_BUFFER_POINTER = true,
}

-- The values of argDependency that are uniform: global, group and thread.
local uniform_dependencies = { [0] = true, [1] = true, [2] = true }

local function calls_work_item_builtin(fn)
  for call in fn:instructions("call") do
    if call.callee and call.callee.name:find("^__builtin_IB_get_") then return true end
  end
  return false
end

local function fits(param, kind)
  if pointers[kind] then return param.type.kind == "pointer" end
  if per_lane[kind] then return param.type.kind == "integer" end
  return not types[kind] or param.type == llrw.type(types[kind])
end

-- Where the module may be of two series, an id has two meanings, and the parameter's type decides.
-- If both fit, the one that differs by lane is the safe choice.
local function kind_of(param, id)
  local candidates = kinds.candidates(id)
  local best = candidates[1]
  for i = 2, #candidates do
    local kind = candidates[i]
    if fits(param, kind) and (per_lane[kind] or not fits(param, best)) then best = kind end
  end
  return best
end

-- Whether the last parameters can be the first `count` of the list. With `only`, that kind decides.
local function ends_in(params, ids, count, only)
  if count > #params then return false end
  for i = 1, count do
    local param = params[#params - count + i]
    local kind = kind_of(param, ids[i])
    if kind == (only or kind) and not fits(param, kind) then return false end
  end
  return true
end

-- A list is written, and extended, before its parameters are added. Until then the last parameters
-- are explicit ones, or earlier ones of the list.
local function implicit_count(fn, params, ids, is_entry)
  if not is_entry then
    return not calls_work_item_builtin(fn) and ends_in(params, ids, #ids) and #ids or 0
  end
  if ends_in(params, ids, #ids, "R0") then return #ids end
  local count = #ids - 1
  while not ends_in(params, ids, count) do
    count = count - 1
  end
  return count
end

-- Whether each parameter that PushAnalysis gave the entry functions is uniform.
local function read_pushed()
  local entries, uniform = metadata.node("pushInfo", "pushAnalysisWIInfos") or {}, {}
  for i = 2, #entries do
    local dependency = type(entries[i]) == "table" and metadata.child(entries[i], "argDependency")
    uniform[i - 1] = dependency and uniform_dependencies[metadata.plain(dependency[2])] or false
  end
  return uniform
end

-- The parameters are the explicit ones, then the implicit ones, then an entry's pushed ones.
local function parameters(lists, pushed, fn)
  local record = lists.records[fn]
  if not record or lists:is_misplaced(fn) then return nil end
  local params, ids, uniform = fn.params, lists:ids(fn), {}
  if record.is_entry then
    if #pushed > #params then return nil end
    for i = #pushed, 1, -1 do
      uniform[#params] = pushed[i]
      params[#params] = nil
    end
  end
  local explicit = #params - implicit_count(fn, params, ids, record.is_entry)
  for i = 1, #params do
    if i <= explicit then
      uniform[i] = record.is_entry
    else
      -- An i16 where a vector belongs is a local id, numbered by another release.
      local kind = kind_of(params[i], ids[i - explicit])
      uniform[i] = not per_lane[kind] and not (types[kind] and params[i].type.width == 16)
    end
  end
  return uniform, fn:has_attribute("KMPLOCK")
end

---@return table # the description of the current module's release and platform
function uniformity.describe()
  local lists, pushed = open_lists(), read_pushed()
  -- A release that may be of either generation gets the stricter rule of the two.
  local oldest, newest = release.generations()
  return {
    parameters = function(fn) return parameters(lists, pushed, fn) end,
    calls = uniform_calls(),
    uniform_allocas = platform.fact("uniform_allocas"),
    divergent_switches = oldest < release.V1_0_17537,
    divergent_phi_booleans = true,
    insertelement_chains = true,
    insertvalue_chains = newest >= release.V1_0_17537,
    joins_outside_loops = newest >= release.V1_0_17537,
  }
end

return uniformity
