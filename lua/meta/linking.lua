---@meta
-- luacheck: globals llrw, no unused args, ignore 241

---@class llrw.Module
local Module = {}

---Offers the definitions of a file of IR, text or bitcode, to builders and to `module:link`. It is
---looked for as a module for `require` is, and may be imported while the script is being loaded.
---@param file string
function llrw.import_ir(file) end

---Links in a definition now, with what it needs. The module's declaration of that name gets it.
---@param name string
---@return llrw.Value? global nil if nothing that is imported or defined in a rule file has the name
function Module:link(name) end

---Adds all the definitions in a text of IR, with the linkage that it gives them.
---@param text string
---@return llrw.Value ... the functions that it defines, in order
function Module:define(text) end

---Runs LLVM's passes on the module, which must be valid. Afterwards iterators are stale, and so are
---handles, except those of remaining globals, of numbers, and of types without a named struct.
---@param pipeline string as for `opt -passes`
function Module:run_passes(pipeline) end
