-- Remarks on why allocas are not uniform.
local options = require "igc.options"

local function label(value)
  return value.name ~= "" and "%" .. value.name or "'" .. tostring(value) .. "'"
end

local function explain(slot, chain)
  local steps, first, last = {}, chain[1], chain[#chain]
  local message = ("%s is not uniform: %s"):format(label(slot), first.reason)
  if first.via then message = message .. " (" .. tostring(first.via) .. ")" end
  for i, step in ipairs(chain) do
    if step.value.is_terminator and not steps.branch then
      steps.branch = tostring(step.value)
      message = message .. "; the branch '" .. steps.branch .. "' diverges"
    end
    steps[i] = { value = label(step.value), reason = step.reason }
  end
  if last ~= first then
    message = ("%s; it starts at %s: %s"):format(message, label(last.value), last.reason)
  end
  local data = { alloca = slot.name, use = first.via, branch = steps.branch, chain = steps }
  steps.branch = nil
  llrw.remark(message, data, slot)
end

---On request, says in a remark why each alloca that is not uniform is not.
---@param module llrw.Module
return function(module)
  if not (options.explain_uniformity or llrw.wants_remarks) then return end
  for fn in module:functions() do
    for slot in fn:instructions("alloca") do
      local chain = slot:why_divergent()
      if chain then explain(slot, chain) end
    end
  end
end
