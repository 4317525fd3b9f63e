local size = llrw.option { name = "warp_size", default = 32, help = "the lanes in a warp" }

local M = {}

---Gives every kernel a subgroup size, if the module has a builtin that depends on it.
---@param module llrw.Module
function M.tag_kernels(module)
  local uses_warps = false
  for _ in module:functions("_Z*__shfl*", "_Z*__ballot*") do uses_warps = true end
  if not uses_warps then return end

  for fn in module:functions() do
    if fn.convention == "spir_kernel" and not fn.is_declaration then
      fn:set_metadata("intel_reqd_sub_group_size", { size })
    end
  end
end

return M
