local arguments = {}

local function drop_unused(fn)
  local used = {}
  for _, param in ipairs(fn.params) do
    if param.has_uses then used[#used + 1] = param end
  end
  if #used < #fn.params and fn:can_change_signature { params = used } then
    fn:change_signature { params = used }
  end
end

---Drops the unused parameters of the functions that only this module can call.
---@param module llrw.Module
function arguments.drop_unused(module)
  -- Callees come first, since a dropped argument may be the last use of a caller's parameter.
  for _, group in ipairs(module:bottom_up()) do
    for _, fn in ipairs(group) do
      if fn.linkage == "internal" or fn.linkage == "private" then drop_unused(fn) end
    end
  end
end

return arguments
