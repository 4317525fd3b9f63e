local function split(phi)
  if phi.type.kind ~= "struct" then return end
  -- An invoke's result exists only on its normal edge, so its fields need a block there.
  for _, edge in ipairs(phi.incoming) do
    if edge.value == edge.block.terminator then edge.block:split_edge(phi.block) end
  end
  local b = llrw.builder(phi)
  local whole = llrw.constant("$T poison", { T = phi.type })
  for i, member in ipairs(phi.type.members) do
    -- Several edges from one block must bring the same value.
    local field, from = b:phi(member), {}
    for _, edge in ipairs(phi.incoming) do
      from[edge.block] = from[edge.block]
        or llrw.builder(edge.block):extractvalue(edge.value, i - 1)
      field:add_incoming(from[edge.block], edge.block)
    end
    whole = b:insertvalue(whole, field, i - 1)
    split(field)
  end
  phi:replace_with(whole)
end

local phis = {}

---Replaces each phi of a struct by one phi per field, in nested structs too.
---@param module llrw.Module
function phis.split(module)
  for phi in module:find("phi") do split(phi) end
end

return phis
