local unknown = llrw.option {
  name = "strip",
  default = "mustprogress,nofree,nosync,noundef,willreturn",
  help = "the attributes to remove, with commas between them",
}

local function strip(holder, parameters)
  for name in unknown:gmatch("[^,]+") do
    holder:remove_attribute(name)
    holder:remove_attribute(name, "result")
    for i = 1, #parameters do holder:remove_attribute(name, i) end
  end
end

local older = {}

---Removes the chosen attributes from functions and calls, with their results and parameters.
---@param module llrw.Module
function older.strip_attributes(module)
  for fn in module:functions() do
    strip(fn, fn.params)
    for call in fn:instructions("call", "invoke") do strip(call, call.operands) end
  end
end

return older
