---@meta
-- Annotations for LuaLS; docs/analyses.md is the manual. This file is never run.
-- luacheck: no unused args, ignore 241

---@class llrw.Value
---@field callees? llrw.Value[] # those that a function calls, in the order of their first calls
---@field callers? llrw.Value[] # the functions that call it, in the module's order
local Value = {}

---Whether two pointers may lead to a common byte. Without a size, any offset counts.
---@param other llrw.Value
---@param size? integer
---@param other_size? integer
---@return boolean
function Value:may_alias(other, size, other_size) end

---Whether two pointers are known to hold one address.
---@param other llrw.Value
---@return boolean
function Value:must_alias(other) end

---Whether two instructions may touch a common byte.
---@param access llrw.Value
---@return boolean
function Value:may_overlap(access) end

---Whether this instruction may write memory that `access` reads or writes.
---@param access llrw.Value
---@return boolean
function Value:may_write_to(access) end

---Whether this instruction may read memory that `access` reads or writes.
---@param access llrw.Value
---@return boolean
function Value:may_read_from(access) end

---The classes that a float may be in.
---@return table<string, boolean> classes # by the words of `nofpclass`, such as `nan` or `nzero`
---@return integer mask # as for llvm.is.fpclass
function Value:float_classes() end

---@class llrw.Loop
---@field preheader fun(self): llrw.Value? # the only entering block, if it branches nowhere else
---@field ensure_preheader fun(self): llrw.Value # the same, made if there is none
---@field latches fun(self): llrw.Value[] # its blocks that branch to its header
---@field exiting_blocks fun(self): llrw.Value[] # its blocks that branch out of it
---@field exits fun(self): llrw.Value[] # the blocks outside it that they branch to
---@field contains fun(self, value: llrw.Value): boolean

---The functions of one cycle of calls, or a single one that is on none.
---@class llrw.CallGroup
---@field [integer] llrw.Value
---@field is_recursive boolean

---@class llrw.Module
local Module = {}

---All functions in groups, each group after those that it calls.
---@return llrw.CallGroup[]
function Module:bottom_up() end
