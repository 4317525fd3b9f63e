local trace = {}

---Makes each defined function print its name on entry.
---@param module llrw.Module
function trace.entries(module)
  for fn in module:functions() do
    if not fn.is_declaration and fn.name ~= "puts" then
      llrw.builder():at_start(fn.entry):call("puts", { module:add_string(fn.name) }, "i32")
    end
  end
end

return trace
