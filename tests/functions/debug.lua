-- RUN: llrw run -r %s %S/debug.ll | FileCheck %S/debug.ll
return function(module)
    local f = module:get("f")
    local x = f.params[2]
    f:change_signature {
        params = { { type = "i64", name = "wide" } },
        at_entry = function(b, params) x:replace_uses(b:trunc(params[1], "i32")) end,
        before_call = function(b, call) return { b:zext(call:operand(2), "i64") } end,
    }
    f.users[2]:inline()
    f:clone_body_into(module:get("copy"))
    assert(module:get("copy"):metadata("dbg") ~= f:metadata("dbg"))
end
