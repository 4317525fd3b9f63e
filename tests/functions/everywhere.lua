-- Whatever can_change_signature and can_inline accept gives valid IR, in the fuzzer's odd modules.
-- RUN: for module in %S/../fuzz/lua/{mixed,globals,funclets,debug}.ll %S/*.ll; do \
-- RUN:     llrw run -r %s "$module" | opt -passes=verify -disable-output; done
local function reverse_and_extend(fn)
    local params, result = { "i8" }, fn.value_type.result
    for _, param in ipairs(fn.params) do table.insert(params, 1, param) end
    local has_result = result.kind ~= "void"
    local change = {
        params = params,
        result = has_result and llrw.type("{ $T }", { T = result }) or "i1",
        thunk = true,
        before_call = function() return { 1 } end,
        after_call = function(b, call) return has_result and b:extractvalue(call, 0) or nil end,
    }
    function change.at_return(b, value)
        return value == nil
            or b:insertvalue(llrw.constant("$T poison", { T = change.result }), value, 0)
    end
    if not fn:can_change_signature(change) then return 0 end
    fn:change_signature(change)
    return 1
end

return function(module)
    local changed = 0
    for fn in module:functions() do changed = changed + reverse_and_extend(fn) end
    assert(changed > 0)
    for call in module:calls() do
        if call:can_inline() then call:inline() end
    end
end
