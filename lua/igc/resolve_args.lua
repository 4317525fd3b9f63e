-- Where a function finds the value of each implicit argument, for rules/igc/resolve_args.llrw.
local entries = require "igc.implicit_entries"
local metadata = require "igc.metadata"
local params = require "igc.implicit_params"
require "igc.intrinsics"
require "igc.options" -- so that one set of -D flags serves the whole chain

local resolve_args = {}

local PREFIX = "__builtin_IB_get_"

-- The kinds that each builtin may read; it takes the first that the function has.
local sources = {
  local_id_x = { "LOCAL_ID_X" },
  local_id_y = { "LOCAL_ID_Y" },
  local_id_z = { "LOCAL_ID_Z" },
  group_id = { "R0" },
  local_thread_id = { "R0" },
  global_offset = { "GLOBAL_OFFSET", "PAYLOAD_HEADER" },
  work_dim = { "WORK_DIM" },
  num_groups = { "NUM_GROUPS" },
  global_size = { "GLOBAL_SIZE" },
  local_size = { "LOCAL_SIZE" },
  enqueued_local_size = { "ENQUEUED_LOCAL_WORK_SIZE" },
  stage_in_grid_origin = { "STAGE_IN_GRID_ORIGIN" },
  stage_in_grid_size = { "STAGE_IN_GRID_SIZE" },
  sync_buffer = { "SYNC_BUFFER" },
  assert_buffer = { "ASSERT_BUFFER_POINTER" },
}

local source_of = {} -- by call

-- The implicit parameters are the last ones.
local function parameters_by_kind(fn, record)
  local all, list, by_kind = fn.params, record and entries.read(fn, record) or {}, {}
  for i, entry in ipairs(list) do
    local parameter = all[#all - #list + i]
    if not parameter or parameter.type ~= llrw.type(entry.param.type) then
      error(("@%s lists %s, but has no parameter for it\nhint: run igc/add_args first"):format(
        fn.name, entry.param.kind), 0)
    end
    by_kind[entry.param.kind] = by_kind[entry.param.kind] or parameter
  end
  return by_kind
end

-- The kinds that some function has as a parameter. They show which header the module uses.
local function kinds_in_use(by_function)
  local used = {}
  for _, by_kind in pairs(by_function) do
    for kind in pairs(by_kind) do
      used[kind] = true
    end
  end
  return used
end

-- Nil if the release has no such builtin.
local function param_read_by(call, used)
  local candidates = {}
  for _, kind in ipairs(sources[call.called.name:sub(#PREFIX + 1)] or {}) do
    if used[kind] then return params.of_kind(kind) end
    candidates[#candidates + 1] = params.of_kind(kind)
  end
  if #candidates > 1 then
    error(("no function has a payload header, so it is unknown which one @%s reads"):format(
      call.func.name), 0)
  end
  return candidates[1]
end

-- A function has one call of each intrinsic. As in IGC, the one needed last comes first.
local function intrinsic_at_entry(fn, param, made)
  local call = made[param]
  if not call then
    call = llrw.builder():at_start(fn.entry):call(param.intrinsic, {}, param.type)
    made[param] = call
  elseif call ~= fn.entry.first then
    call:move_before(fn.entry.first)
  end
  return call
end

local function find_sources(fn, record, by_kind, used)
  local made = {}
  for call in fn:instructions("call") do
    local is_builtin = call.called.kind == "function" and call.called.name:sub(1, #PREFIX) == PREFIX
    local param = is_builtin and param_read_by(call, used)
    if param and not by_kind[param.kind] and record and record.is_entry then
      error(("the kernel @%s calls %s, but has no %s\nhint: run igc/implicit_args and igc/add_args "
        .. "first"):format(fn.name, call.called.name, param.kind), 0)
    elseif param then
      source_of[call] = by_kind[param.kind] or intrinsic_at_entry(fn, param, made)
    end
  end
end

-- Before Xe-HP, a kernel leaves the buffer and the local ids where its stack calls look for them.
local function publish_buffers(fn, by_kind)
  llrw.builder():at_start(fn.entry):build([[
    call void @llvm.genx.GenISA.SetImplicitBufferPtr.p1i8(%IMPLICIT_ARG_BUFFER_PTR)
    %ids = alloca i16, i16 3
    store volatile %LOCAL_ID_X, %ids
    store volatile %LOCAL_ID_Y, (inttoptr (add (ptrtoint %ids to i64), 2) to i16*)
    store volatile %LOCAL_ID_Z, (inttoptr (add (ptrtoint %ids to i64), 4) to i16*)
    call void @llvm.genx.GenISA.SetLocalIdBufferPtr.p0i16(%ids)
  ]], by_kind)
end

local function required_group_size(record)
  local size = metadata.child(record.fields, "thread_group_size")
  return size and size[4] and llrw.constant(("<3 x i32> <i32 %d, i32 %d, i32 %d>"):format(
    size[2], size[3], size[4]))
end

---Finds the source of each builtin's value, and adds the intrinsics that some of them are.
---@param module llrw.Module
function resolve_args.prepare(module)
  local _, records = metadata.function_records()
  local by_function = {}
  for fn in module:functions() do
    if not fn.is_declaration then by_function[fn] = parameters_by_kind(fn, records[fn]) end
  end
  local used = kinds_in_use(by_function)
  source_of = {}
  for fn in module:functions() do
    local by_kind, record = by_function[fn], records[fn]
    local size = by_kind and by_kind.ENQUEUED_LOCAL_WORK_SIZE and required_group_size(record)
    if size then
      by_kind.ENQUEUED_LOCAL_WORK_SIZE:replace_uses(size)
      by_kind.ENQUEUED_LOCAL_WORK_SIZE = size
    end
    if by_kind then find_sources(fn, record, by_kind, used) end
    if by_kind and by_kind.IMPLICIT_ARG_BUFFER_PTR and record.is_entry then
      publish_buffers(fn, by_kind)
    end
  end
end

---The parameter, intrinsic or constant that a call of a builtin reads; nil for any other call.
---@param call llrw.Value
---@return llrw.Value?
function resolve_args.source(call)
  return source_of[call]
end

local result_names = { stage_in_grid_origin = "grid_origin", stage_in_grid_size = "grid_size" }

---IGC's name for the value of a builtin: "globalSize" for "global_size".
---@param builtin string
---@return string
function resolve_args.result_name(builtin)
  return result_names[builtin] or (builtin:gsub("_(%l)", string.upper))
end

return resolve_args
