local compares = {}

---Calls @compare_hook with both buffers before each comparison, unless either is null.
---@param module llrw.Module
function compares.hook(module)
  for call in module:calls("memcmp", "bcmp", "strcmp", "strncmp", "strcasecmp", "strncasecmp") do
    local left, right = table.unpack(call.operands)
    local b = llrw.builder(call)
    local both = b:build("and (icmp ne %a, null), (icmp ne %b, null)", { a = left, b = right })
    b:if_then(both, function(arm) arm:call("compare_hook", { left, right }, "void") end)
  end
end

return compares
