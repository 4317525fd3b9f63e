-- fn:change_signature: runs the script's callbacks between the engine's steps. A callback may edit
-- anything, so whatever lasts across one is held by its handle.
local host = ...

local function add_attributes(holder, attributes)
  for index, text in pairs(attributes) do holder:add_attribute(text, index) end
end

local function change_call(change, callbacks, attributes, call)
  local added = callbacks.before_call and callbacks.before_call(llrw.builder(call), call)
  if call.erased then return end
  local arguments = call.operands
  local placeholder = host.redirect_call(change, call, added)
  add_attributes(call, attributes)
  if not placeholder then return end
  local old_result = callbacks.after_call(llrw.builder(placeholder), call, arguments)
  if placeholder.erased then return end
  if old_result ~= nil and callbacks.had_result then placeholder:replace_uses(old_result) end
  if placeholder.has_uses then
    host.fail(("after_call must return a value of type %s"):format(placeholder.type))
  end
  placeholder:erase()
end

return function(fn, spec)
  local change, old, has_thunk = host.begin_signature(fn, spec)
  local callbacks = {
    had_result = old.value_type.result.kind ~= "void",
    before_call = rawget(spec, "before_call"),
    after_call = rawget(spec, "after_call"),
  }
  local at_entry, at_return = rawget(spec, "at_entry"), rawget(spec, "at_return")
  local attributes = {}
  for index, param in ipairs(rawget(spec, "params") or {}) do
    attributes[index] = type(param) == "table" and rawget(param, "attributes") or nil
  end
  add_attributes(fn, attributes)

  local returns = fn:instructions("ret")
  local changes_returns = at_return or fn.value_type.result ~= old.value_type.result
  if at_entry and fn.entry then at_entry(llrw.builder():at_start(fn.entry), fn.params) end
  for ret in changes_returns and returns or function() end do
    local value = at_return and at_return(llrw.builder(ret), ret.operands[1])
    if not ret.erased then host.replace_return(change, ret, value) end
  end
  for _, user in ipairs(old.users) do
    if not user.erased and host.prepare_call(change, user) then
      change_call(change, callbacks, attributes, user)
    end
  end
  host.finish_signature(change)
  return has_thunk and old or nil
end
