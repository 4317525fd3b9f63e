---@meta
-- Annotations for LuaLS; docs/globals.md is the manual. This file is never run.
-- luacheck: globals llrw, no unused args, ignore 241

---A constant array, struct or vector.
---@param type llrw.TypeLike
---@param members llrw.Operand[]
---@return llrw.Value
function llrw.aggregate(type, members) end

---A constant array, as long as the list.
---@param element_type llrw.TypeLike
---@param elements llrw.Operand[]
---@return llrw.Value
function llrw.array(element_type, elements) end

---@class llrw.Type
---@field is_opaque boolean # a named struct without a body
local Type = {}

---Gives an opaque struct its members.
---@param members llrw.TypeLike[]
---@param packed? boolean
function Type:set_body(members, packed) end

---@class llrw.Value
local Value = {}

---Turns the constant expressions that an instruction or function uses into instructions.
---@param global? llrw.Value # only the constants that hold this
---@return integer # the number of new instructions
function Value:expand_constants(global) end

---@class llrw.Module
local Module = {}

---A new named struct, which is opaque unless it is given members.
---@param name string
---@param members? llrw.TypeLike[]
---@param packed? boolean
---@return llrw.Type
function Module:add_struct(name, members, packed) end

---@param name string
---@return llrw.Type?
function Module:get_struct(name) end
