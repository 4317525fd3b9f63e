---@meta

---@class llrw.Value
---@field callees? llrw.Value[] # the functions that a function calls, in the order of their first calls
---@field callers? llrw.Value[] # the functions that call it, in the module's order

---The functions of one cycle of calls, or a single one that is on none.
---@class llrw.CallGroup
---@field [integer] llrw.Value
---@field is_recursive boolean

---@class llrw.Module
local Module = {}

---All functions in groups, each group after those that it calls.
---@return llrw.CallGroup[]
function Module:bottom_up() end
