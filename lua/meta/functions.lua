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
