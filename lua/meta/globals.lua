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

---@alias llrw.ThreadModel "generaldynamic"|"localdynamic"|"initialexec"|"localexec"

---@class llrw.Value
---@field thread_local? llrw.ThreadModel|boolean # assignable; true means "generaldynamic"
---@field visibility? "default"|"hidden"|"protected" # assignable
---@field dso_local? boolean # assignable
---@field unnamed_addr? boolean # assignable
---@field local_unnamed_addr? boolean # assignable
---@field comdat? string # assignable
---@field comdat_kind? "any"|"exactmatch"|"largest"|"nodeduplicate"|"samesize" # assignable
---@field addrspace? integer # assignable, on a variable
---@field personality? llrw.Value # assignable
local Value = {}

---Turns a call into an invoke, which keeps its handle.
---@param pad llrw.Value # the block that it unwinds to
---@return llrw.Value # the block with what followed the call
function Value:make_invoke(pad) end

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

---@alias llrw.ListName "llvm.used"|"llvm.compiler.used"|"llvm.global_ctors"|"llvm.global_dtors"

---@class llrw.ListEntry
---@field global llrw.Value
---@field priority? integer
---@field data? llrw.Value

---@param list llrw.ListName
---@return llrw.ListEntry[]
function Module:list_entries(list) end

---@param list llrw.ListName
---@param globals llrw.Value|llrw.Value[]
---@param priority? integer # of a constructor or destructor; 65535 by default
---@param data? llrw.Value # the entry counts only if the linker keeps this global
function Module:add_to_list(list, globals, priority, data) end

---@param list llrw.ListName
---@param globals llrw.Value|llrw.Value[]
---@return integer # the number of entries that went
function Module:remove_from_list(list, globals) end
