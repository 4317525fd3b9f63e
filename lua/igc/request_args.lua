-- Makes IGC's WIFuncsAnalysis record the implicit arguments that the platform's policy wants.
-- That pass gives a function an argument for each work-item builtin that it calls, so an unused
-- call asks for one. IGC removes the call later.
local host = require "igc.host"
local kinds = require "igc.implicit_kinds"
local open_lists = require "igc.implicit_lists"
local policy = require "igc.implicit_policy"

host.require_before("igc/request_args", "WIFuncsAnalysis")

local request_args = {}

-- Any other builtin takes a dimension and returns an i32.
local signatures = {
  get_work_dim = "i32 @%s()",
  get_local_id_x = "i32 @%s()",
  get_region_group_wg_count = "i32 @%s()",
  get_sync_buffer = "i8 addrspace(1)* @%s()",
  get_assert_buffer = "i8 addrspace(1)* @%s()",
  get_region_group_barrier_buffer = "i8 addrspace(1)* @%s()",
}

local function insert_call(module, fn, trigger)
  local builtin = trigger == "get_local_id" and "get_local_id_x" or trigger
  local name = policy.BUILTIN_PREFIX .. builtin
  local callee = module:get(name) or module:declare(
    (signatures[builtin] or "i32 @%s(i32)"):format(name) .. " nounwind readnone willreturn")
  local arguments = {}
  for i = 1, #callee.params do
    arguments[i] = 0
  end
  llrw.builder():at_start(fn.entry):call(callee, arguments)
end

-- Those of a list of kinds that the release has, as a set.
local function existing(list)
  local set = {}
  for _, kind in ipairs(list) do
    set[kind] = kinds.exists(kind) or nil
  end
  return set
end

local function is_listed(ids, kind)
  for _, id in ipairs(ids) do
    for _, candidate in ipairs(kinds.candidates(id)) do
      if candidate == kind then return kinds.named(id) == kind end
    end
  end
  return false
end

-- Inserts the calls that a function needs. Returns the set of kinds that it gets unwanted.
local function request(module, fn, is_entry, calls, ids)
  local function given()
    return existing(policy.igc_kinds(fn, is_entry, calls, policy.igc_header()))
  end
  local wanted = existing(policy.wanted(fn, is_entry, calls))
  local coming = given()
  for kind in pairs(wanted) do
    if not coming[kind] and not is_listed(ids, kind) then
      local trigger = policy.trigger(kind)
      if not trigger then
        error(("the platform '%s' wants %s for @%s, which no call of a builtin can request\nhint: "
          .. "leave it out of the implicit_args policy"):format(llrw.platform.name, kind, fn.name),
          0)
      end
      insert_call(module, fn, trigger)
      calls[trigger] = true
      coming = given()
    end
  end
  for kind in pairs(coming) do
    if wanted[kind] or is_listed(ids, kind) then coming[kind] = nil end
  end
  return coming
end

local function warn_unwanted(kind, functions)
  local others = #functions > 1 and (" and %d more"):format(#functions - 1) or ""
  llrw.warn(("the platform '%s' leaves %s out of @%s%s, but IGC will add it anyway"):format(
    llrw.platform.name, kind, functions[1].name, others))
end

---Inserts an unused call for each argument that the policy wants and IGC would not record.
---@param module llrw.Module
function request_args.insert_calls(module)
  if not llrw.platform.implicit_args then return end
  local lists, called, unwanted = open_lists(), policy.builtins_called(module), {}
  for fn in module:functions() do
    local record = lists.records[fn]
    if record and not fn.is_declaration then
      for kind in pairs(request(module, fn, record.is_entry, called[fn] or {}, lists:ids(fn))) do
        unwanted[kind] = unwanted[kind] or {}
        table.insert(unwanted[kind], fn)
      end
    elseif not fn.is_declaration then
      llrw.warn("@" .. fn.name .. " has no record in !igc.functions, so nothing is requested")
    end
  end
  for kind, functions in pairs(unwanted) do
    warn_unwanted(kind, functions)
  end
end

return request_args
