local allocas = {}

---Moves fixed-size allocas to the top of the entry block, in order. One that stood in a loop then
---gives every iteration the same slot, which suits C's local variables.
---@param module llrw.Module
function allocas.hoist(module)
  for fn in module:functions() do
    local top = fn.entry and fn.entry.first
    for alloca in fn:find("%a = alloca $T, $count where !in_entry_block(%a)") do
      alloca:move_before(top)
    end
  end
end

return allocas
