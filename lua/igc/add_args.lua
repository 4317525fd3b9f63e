-- Turns each function's list of implicit arguments into parameters, and passes them at its calls.
local entries = require "igc.implicit_entries"
local host = require "igc.host"
local metadata = require "igc.metadata"
local options = require "igc.options"
local params = require "igc.implicit_params"

host.forbid_writing_lists("igc/add_args", "AddImplictArgs")

local add_args = {}

local GLOBAL_SPACE, CONSTANT_SPACE = 1, 2

-- Stack calls and what they call have no room for implicit parameters.
local function below_stack_calls(module)
  local found, pending = {}, {}
  for fn in module:functions() do
    if fn:has_attribute("visaStackCall") or fn:has_attribute("referenced-indirectly") then
      pending[#pending + 1] = fn
    end
  end
  while #pending > 0 do
    local fn = table.remove(pending)
    if not found[fn] then
      found[fn] = true
      table.move(fn.callees, 1, #fn.callees, #pending + 1, pending)
    end
  end
  return found
end

local function is_image_or_sampler(param)
  if not param.type.element then
    error(("@%s has opaque pointers, so its buffers cannot be told from images and samplers\nhint: "
      .. "use llrw-14 on a dump with typed pointers, or -D HasBufferOffsetArg=0"):format(
      param.func.name), 0)
  end
  local name = param.type.element.name or ""
  return name:find("^spirv%.Image") or name:find("^spirv%.Sampler")
    or name:find("^opencl%.image") or name:find("^opencl%.sampler_t")
end

local function add_buffer_offsets(fn, list)
  for _, param in ipairs(fn.params) do
    local space = param.type.kind == "pointer" and param.type.addrspace
    if (space == GLOBAL_SPACE or space == CONSTANT_SPACE) and not is_image_or_sampler(param) then
      list[#list + 1] = { param = params.of_kind("BUFFER_OFFSET"), explicit = param.index - 1 }
    end
  end
end

local function check_not_added(fn, list)
  local first = list[1] and list[1].param
  for _, param in ipairs(first and fn.params or {}) do
    if param.name == first.name and param.type == llrw.type(first.type) then
      error(("@%s already has the parameter %%%s\nhint: take a dump from before AddImplictArgs")
        :format(fn.name, first.name), 0)
    end
  end
end

-- Calls pass undef at first, since a caller may not have its own parameters yet.
local function append_parameters(fn, list)
  local all, placeholders = fn.params, {}
  for i, entry in ipairs(list) do
    all[#all + 1] = { type = entry.param.type, name = entry.param.name }
    placeholders[i] = llrw.constant(entry.param.type .. " undef")
  end
  fn:change_signature { params = all, before_call = function() return placeholders end }
end

local function parameters_by_key(fn, list)
  local all, by_key = fn.params, {}
  for i, entry in ipairs(list) do
    by_key[entries.key(entry)] = all[#all - #list + i]
  end
  return by_key
end

-- IGC's new call is named after its callee, and has none of the old one's attributes or metadata.
local function remake_call(call, list, available)
  local fn, arguments = call.callee, call.operands
  for i, entry in ipairs(list) do
    local key = entries.key(entries.for_caller(entry, call))
    arguments[#arguments - #list + i] = available[key] or error(("@%s needs %s, which its caller "
      .. "@%s lacks\nhint: run igc/propagate_args first"):format(fn.name, key, call.func.name), 0)
  end
  local new = llrw.builder(call):call(fn, arguments)
  call:replace_uses(new)
  call:erase()
  if new.type.kind ~= "void" then new.name = fn.name end
end

local function drop_attachments(fn)
  for _, name in ipairs(fn:metadata_names()) do
    if name ~= "dbg" then fn:set_metadata(name, nil) end
  end
end

-- The records of the changed functions go to the end, in the module's order.
local function reorder(all_records, changed, lists)
  local reordered, by_function = {}, {}
  for _, node in ipairs(all_records) do
    local fn = type(node) == "table" and metadata.function_of(node[1])
    if lists[fn] then by_function[fn] = node else reordered[#reordered + 1] = node end
  end
  for _, fn in ipairs(changed) do
    reordered[#reordered + 1] = by_function[fn]
  end
  return reordered
end

-- Settles and saves each list. Returns the functions that take theirs as parameters, and the lists.
local function settle_lists(module)
  local all_records, records = metadata.function_records()
  local excluded, changed, lists = below_stack_calls(module), {}, {}
  for fn in module:functions() do
    local record = not fn.is_declaration and records[fn]
    local list = record and entries.read(fn, record)
    if record and (excluded[fn] or fn.name == "Intel_Symbol_Table_Void_Program") then
      entries.write(record, {})
    elseif record then
      check_not_added(fn, list)
      if record.is_entry and options.HasBufferOffsetArg then add_buffer_offsets(fn, list) end
      entries.write(record, list[1] and list)
      changed[#changed + 1], lists[fn] = fn, list
    end
  end
  if #all_records > 0 then
    module:set_metadata("igc.functions", reorder(all_records, changed, lists))
  end
  return changed, lists
end

---Appends a parameter for each entry of each list, and passes the caller's own at each call.
---@param module llrw.Module
function add_args.add(module)
  if metadata.get("compOpt", "UseBindlessMode")
    and not metadata.get("compOpt", "UseLegacyBindlessMode") then
    error("igc/add_args does not know the offsets that IGC adds in bindless mode", 0)
  end
  local changed, lists = settle_lists(module)
  local available = {}
  for _, fn in ipairs(changed) do
    if #lists[fn] > 0 then append_parameters(fn, lists[fn]) end
    drop_attachments(fn)
    available[fn] = parameters_by_key(fn, lists[fn])
  end
  for _, fn in ipairs(changed) do
    for _, user in ipairs(fn.users) do
      if user.called == fn or (user.callee == fn and #lists[fn] > 0) then
        remake_call(user, lists[fn], available[user.func] or {})
      end
    end
  end
end

return add_args
