-- Each function's list of implicit arguments. Up to 2.37 it is a field of the function's record in
-- !igc.functions; later releases keep it in !IGCMetadata.
local metadata = require "igc.metadata"
local release = require "igc.release"

---@class igc.ImplicitLists
---@field records table<llrw.Value, igc.Record>
local Lists = {}
Lists.__index = Lists

local function index_func_md(self)
  self.root = llrw.module:metadata("IGCMetadata") or {}
  self.by_function = {}
  local map = metadata.child(metadata.child(self.root, "ModuleMD"), "FuncMD") or {}
  for i = 2, #map - 1, 2 do
    local fn = type(map[i]) == "table" and metadata.function_of(map[i][2])
    if fn then self.by_function[fn] = map[i + 1] end
  end
end

local function find_list(self, fn)
  if self.by_function then return metadata.child(self.by_function[fn], "implicitArgInfoList") end
  return metadata.child(self.records[fn].fields, "implicit_arg_desc")
end

local function add_list(self, fn)
  if not self.by_function then
    local fields = self.records[fn].fields
    table.insert(fields, metadata.list_position(fields), { "implicit_arg_desc" })
    return find_list(self, fn)
  end
  if not self.by_function[fn] then
    local map = metadata.ensure(metadata.ensure(self.root, "ModuleMD"), "FuncMD")
    local number = (#map - 1) // 2
    self.by_function[fn] = { ("FuncMDValue[%d]"):format(number) }
    map[#map + 1] = { ("FuncMDMap[%d]"):format(number), fn }
    map[#map + 1] = self.by_function[fn]
  end
  return metadata.ensure(self.by_function[fn], "implicitArgInfoList")
end

---The ids of a function that has a record, in order.
---@param fn llrw.Value
---@return integer[]
function Lists:ids(fn)
  local list, ids = find_list(self, fn) or {}, {}
  for i = 2, #list do
    local entry = type(list[i]) == "table" and list[i] or {}
    local id = self.by_function and (metadata.child(entry, "argId") or {})[2] or entry[1]
    ids[#ids + 1] = metadata.plain(id) or -1
  end
  return ids
end

---Whether a function with a record has its list where only an older release would keep it.
---@param fn llrw.Value
---@return boolean
function Lists:is_misplaced(fn)
  if not self.by_function or #self:ids(fn) > 0 then return false end
  return #(metadata.child(self.records[fn].fields, "implicit_arg_desc") or {}) > 1
end

---Appends those of `ids` that the list lacks.
---@param fn llrw.Value
---@param ids integer[]
function Lists:append(fn, ids)
  local present, list = {}, find_list(self, fn)
  for _, id in ipairs(self:ids(fn)) do
    present[id] = true
  end
  for _, id in ipairs(ids) do
    if not present[id] then
      present[id], self.changed = true, true
      list = list or add_list(self, fn)
      local label = ("implicitArgInfoListVec[%d]"):format(#list - 1)
      list[#list + 1] = self.by_function and { label, { "argId", id } } or { id }
    end
  end
end

---Writes what was appended to the module.
function Lists:save()
  if not self.changed then return end
  require("igc.host").forbid_writing_lists("a script that saves igc.implicit_lists")
  llrw.module:set_metadata(self.by_function and "IGCMetadata" or "igc.functions", self.root)
end

---@return igc.ImplicitLists
return function()
  local self = setmetatable({}, Lists)
  self.root, self.records = metadata.function_records()
  if release.current() >= release.V2_40 then index_func_md(self) end
  return self
end
