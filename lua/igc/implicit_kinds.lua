-- The kinds of implicit argument, and the id that each release gives them.
local release = require "igc.release"

local kinds = {}

local no = false

-- A column for each series of igc/releases.lua.
local ids = {
  R0                          = {  0,  0,  0,  0,  0,  0,  0,  0 },
  PAYLOAD_HEADER              = {  1,  1,  1,  1,  1,  1,  1,  1 },
  GLOBAL_OFFSET               = { no, no, no,  2,  2,  2,  2,  2 },
  WORK_DIM                    = {  2,  2,  2,  3,  3,  3,  3,  3 },
  NUM_GROUPS                  = {  3,  3,  3,  4,  4,  4,  4,  4 },
  GLOBAL_SIZE                 = {  4,  4,  4,  5,  5,  5,  5,  5 },
  LOCAL_SIZE                  = {  5,  5,  5,  6,  6,  6,  6,  6 },
  ENQUEUED_LOCAL_WORK_SIZE    = {  6,  6,  6,  7,  7,  7,  7,  7 },
  LOCAL_ID_X                  = {  7,  7,  7,  8,  8,  8,  8,  8 },
  LOCAL_ID_Y                  = {  8,  8,  8,  9,  9,  9,  9,  9 },
  LOCAL_ID_Z                  = {  9,  9,  9, 10, 10, 10, 10, 10 },
  CONSTANT_BASE               = { 10, 10, 10, 11, 11, 11, 11, 11 },
  GLOBAL_BASE                 = { 11, 11, 11, 12, 12, 12, 12, 12 },
  PRIVATE_BASE                = { 12, 12, 12, 13, 13, 13, 13, 13 },
  PRINTF_BUFFER               = { 13, 13, 13, 14, 14, 14, 14, 14 },
  STAGE_IN_GRID_ORIGIN        = { 50, 50, 51, 52, 52, 48, 47, 47 },
  STAGE_IN_GRID_SIZE          = { 51, 51, 52, 53, 53, 49, 48, 48 },
  SYNC_BUFFER                 = { 52, 52, 53, 54, 54, 50, 49, 49 },
  RT_STACK_ID                 = { 56, 56, 57, 58, 58, 54, 53, 53 },
  IMPLICIT_ARG_BUFFER_PTR     = { 58, 58, 59, 60, 60, 56, 55, 55 },
  ASSERT_BUFFER_POINTER       = { no, 59, 60, 61, 61, 57, 56, 56 },
  INDIRECT_DATA_POINTER       = { no, no, no, no, 62, 58, 57, 57 },
  SCRATCH_POINTER             = { no, no, no, no, 63, 59, 58, 58 },
  REGION_GROUP_SIZE           = { no, no, no, no, 64, 60, 59, 59 },
  REGION_GROUP_WG_COUNT       = { no, no, no, no, 65, 61, 60, 60 },
  REGION_GROUP_BARRIER_BUFFER = { no, no, no, no, 66, 62, 61, 61 },
}

---Fails, with the nearest name, unless some release has this kind.
---@param kind any
---@param where string? # what the message starts with
function kinds.check(kind, where)
  if ids[kind] then return end
  local names = {}
  for name in pairs(ids) do
    names[#names + 1] = name
  end
  local hint = llrw.suggest(tostring(kind), names) or "the kinds are " .. table.concat(names, ", ")
  error(("%s'%s' is no kind of implicit argument\nhint: %s"):format(where or "", kind, hint), 0)
end

local id_of = {}

---@param kind string
---@return integer|false # false if the module's release lacks this kind
function kinds.id(kind)
  if id_of[kind] == nil then
    kinds.check(kind)
    id_of[kind] = release.agreed("the id of " .. kind, function(at) return ids[kind][at] end)
  end
  return id_of[kind]
end

---Whether the module's release has this kind, which may be known where its id is not.
---@param kind string
---@return boolean
function kinds.exists(kind)
  kinds.check(kind)
  return release.agreed("having " .. kind, function(at) return ids[kind][at] ~= no end)
end

local by_series = {}

local function kind_in(position, id)
  if not by_series[position] then
    by_series[position] = {}
    for kind, row in pairs(ids) do
      by_series[position][row[position]] = kind
    end
  end
  return by_series[position][id]
end

---@param id integer
---@return string? # nil for a kind that no shipped set needs to know
function kinds.named(id)
  return release.agreed(("the meaning of id %s"):format(id), function(at)
    return kind_in(at, id)
  end)
end

---As `named`, with an answer for each series that the module may come from, and false for nil.
---@param id integer
---@return (string|false)[]
function kinds.candidates(id)
  local found = {}
  for i, position in ipairs(release.candidates()) do
    found[i] = kind_in(position, id) or false
  end
  return found
end

return kinds
