local space = llrw.option { name = "space", default = 4, help = "the address space for constants" }
local tables = {}

---Moves the variables, and makes instructions of the casts that their users get, for rules to see.
---@param module llrw.Module
function tables.move(module)
  for global in module:globals() do
    local is_own = global.linkage == "internal" or global.linkage == "private"
    if is_own and global.read_only and global.addrspace == 0 and not global.thread_local then
      global.addrspace = space
      for _, user in ipairs(global.users) do
        user:expand_constants(global)
      end
    end
  end
end

return tables
