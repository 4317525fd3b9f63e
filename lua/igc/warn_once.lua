-- llrw.warn for a fact about the platform or the options, which many functions may run into.
local has_warned = {}

---@param message string
return function(message)
  if not has_warned[message] then llrw.warn(message) end
  has_warned[message] = true
end
