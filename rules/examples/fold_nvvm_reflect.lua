local M = {}

---The platform's answer to a query, or 0 for a key that it does not know.
---@param key llrw.Value # a pointer to the key's text
---@return integer? # nil if the key is not a constant string
function M.value(key)
  local text = key:through("bitcast", "addrspacecast").text
  if not text then return nil end
  local answers = llrw.require_platform().reflect or {}
  return answers[text] or 0
end

return M
