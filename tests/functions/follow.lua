-- RUN: llrw run -I %S/../lua -r %s %S/follow.ll | FileCheck %S/follow.ll
local t = require "support"

return function(module)
    local function keep(name, ...)
        local fn, params = module:get(name), {}
        for i, item in ipairs { ... } do params[i] = fn.params[item] or item end
        fn:change_signature { params = params }
    end
    local functions, calls = module:functions(), module:calls("allocate", "variadic")
    local function kernel_entry() return module:metadata("nvvm.annotations")[1] end
    t.equal(#kernel_entry(), 7)
    local probe = llrw.builder(module:get("kernel").entry)
    probe:build("call @sizeless(i64 1)"):erase()

    keep("allocate", 3, 2)
    keep("sizeless")
    keep("broker", 3, 1)
    keep("jumps")
    keep("variadic", 2)
    keep("loops", 2)
    keep("typed", 2)
    keep("kernel", 2, "float")
    keep("pure", "i32*")
    keep("scans", "i64")

    -- Nothing that was read or looked up earlier is stale.
    t.equal(t.names(calls), "m v")
    t.equal(functions(), module:get("allocate"))
    t.equal(#kernel_entry(), 5)
    t.raises("@sizeless", probe.build, probe, "call @sizeless(i64 1)")

    local grouped = module:get("grouped")
    local odd, invoke, ret = grouped.params[1], grouped.users[1], grouped.entry.terminator
    grouped:change_signature {
        params = { { type = "i32", name = "odd" } },
        result = "i32",
        at_entry = function(b, params) odd:replace_uses(b:trunc(params[1], "i17")) end,
        at_return = function(b, value) return b:zext(value, "i32") end,
        before_call = function(b, call) return { b:zext(call:operand(1), "i32") } end,
        after_call = function(b, call, arguments)
            t.equal(arguments[1].name, "x")
            return b:trunc(call, "i17")
        end,
    }
    t.equal(module:get("grouped"), grouped)
    t.equal(invoke.callee, grouped)
    t.equal(grouped.entry.terminator, ret)
    t.equal(odd.erased, true)

    local function replace_parameter(name, make)
        local fn = module:get(name)
        local old = fn.params[1]
        fn:change_signature { params = {}, at_entry = function(b) old:replace_uses(make(b)) end }
    end
    replace_parameter("reads", function() return module:get("cell") end)
    replace_parameter("local", function(b) return b:alloca("i32") end)
end
