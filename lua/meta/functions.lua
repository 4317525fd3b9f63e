---@meta
-- luacheck: globals llrw, no unused args, ignore 241

---@class llrw.NewParameter
---@field type llrw.Type|string
---@field name? string
---@field attributes? string # as in IR, such as "signext noundef"; the calls get them too

---@class llrw.SignatureChange
---The parameters in their new order: the function's own to keep, and types for new ones.
---@field params? (llrw.Value|llrw.Type|string|llrw.NewParameter)[]
---@field result? llrw.Type|string
---Builds at the start of the body, and replaces the uses of the dropped parameters.
---@field at_entry? fun(b: llrw.Builder, params: llrw.Value[])
---Builds before a `ret` of the old `value`, and returns the new one.
---@field at_return? fun(b: llrw.Builder, value: llrw.Value?): any
---Builds before a call that is still the old one, and returns the new parameters' arguments.
---@field before_call? fun(b: llrw.Builder, call: llrw.Value): any[]?
---Builds after the new call, given the old one's arguments, and returns the old result.
---@field after_call? fun(b: llrw.Builder, call: llrw.Value, arguments: llrw.Value[]): any
---@field thunk? boolean # keep a function of the old type for the uses that cannot follow

---@class llrw.Value
local Value = {}

---Changes a function's parameters or result, in its body and at its calls. The handles of the
---function, its kept parameters and its calls stay good.
---@param change llrw.SignatureChange
---@return llrw.Value? thunk
function Value:change_signature(change) end

---Whether `change_signature` would accept this change; without one, any change without a thunk.
---@param change? llrw.SignatureChange
---@return boolean
---@return string? reason
function Value:can_change_signature(change) end

---Replaces a call or invoke by the body of its callee.
---@return llrw.Value? result # what stands for the call's value
function Value:inline() end

---@return boolean
---@return string? reason
function Value:can_inline() end

---Gives a copy of this function's body to one that has none.
---@param target llrw.Value
---@param map? table<llrw.Value, any> # what stands for a parameter, if not the one at its position
---@return table<llrw.Value, llrw.Value> copies # of each block and instruction
function Value:clone_body_into(target, map) end

---Gives this function's body to one that has none, and leaves a declaration.
---@param target llrw.Value
---@param map? table<llrw.Value, any> # what stands for a parameter, if not the one at its position
function Value:move_body_into(target, map) end

---Copies instructions to a place in any function.
---@param instructions llrw.Value[]
---@param place llrw.Value # an instruction, or a block for its end
---@param map? table<llrw.Value, any> # what stands for the values and blocks that they use
---@return table<llrw.Value, llrw.Value> copies
function llrw.clone_instructions(instructions, place, map) end

---Moves instructions, with their handles, to a place in any function.
---@param instructions llrw.Value[]
---@param place llrw.Value # an instruction, or a block for its end
---@param map? table<llrw.Value, any> # what stands for the values and blocks that they use
function llrw.move_instructions(instructions, place, map) end
