local expand = {}

---@param module llrw.Module
function expand.everywhere(module)
  for fn in module:functions() do
    fn:expand_constants()
  end
end

return expand
