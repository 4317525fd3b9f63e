-- The kinds of implicit argument, and the id that each release gives them.
local release = require "igc.release"

local kinds = {}

local none = false

-- For 1.0.12504, 1.0.17537, 2.16 and 2.40.
local ids = {
  R0                          = { 0, 0, 0, 0 },
  PAYLOAD_HEADER              = { 1, 1, 1, 1 },
  GLOBAL_OFFSET               = { none, none, 2, 2 },
  WORK_DIM                    = { 2, 2, 3, 3 },
  NUM_GROUPS                  = { 3, 3, 4, 4 },
  GLOBAL_SIZE                 = { 4, 4, 5, 5 },
  LOCAL_SIZE                  = { 5, 5, 6, 6 },
  ENQUEUED_LOCAL_WORK_SIZE    = { 6, 6, 7, 7 },
  LOCAL_ID_X                  = { 7, 7, 8, 8 },
  LOCAL_ID_Y                  = { 8, 8, 9, 9 },
  LOCAL_ID_Z                  = { 9, 9, 10, 10 },
  CONSTANT_BASE               = { 10, 10, 11, 11 },
  GLOBAL_BASE                 = { 11, 11, 12, 12 },
  PRIVATE_BASE                = { 12, 12, 13, 13 },
  PRINTF_BUFFER               = { 13, 13, 14, 14 },
  STAGE_IN_GRID_ORIGIN        = { 50, 51, 52, 47 },
  STAGE_IN_GRID_SIZE          = { 51, 52, 53, 48 },
  SYNC_BUFFER                 = { 52, 53, 54, 49 },
  RT_STACK_ID                 = { 56, 57, 58, 53 },
  IMPLICIT_ARG_BUFFER_PTR     = { 58, 59, 60, 55 },
  ASSERT_BUFFER_POINTER       = { none, 60, 61, 56 },
  INDIRECT_DATA_POINTER       = { none, none, none, 57 },
  SCRATCH_POINTER             = { none, none, none, 58 },
  REGION_GROUP_SIZE           = { none, none, none, 59 },
  REGION_GROUP_WG_COUNT       = { none, none, none, 60 },
  REGION_GROUP_BARRIER_BUFFER = { none, none, none, 61 },
}

---@param kind string
---@return integer|false # false if the module's release lacks this kind
function kinds.id(kind)
  return release.pick(ids[kind])
end

local by_id

---@param id integer
---@return string? # nil for a kind that no shipped set needs to know
function kinds.named(id)
  if not by_id then
    by_id = {}
    for kind in pairs(ids) do
      by_id[kinds.id(kind)] = kind
    end
  end
  return by_id[id]
end

return kinds
