-- RUN: llrw run -r %s %S/append.ll | FileCheck %S/append.ll
return function(module)
    for _, name in ipairs { "kernel", "helper" } do
        local fn = module:get(name)
        local params = fn.params
        params[#params + 1] = { type = "<8 x i32>", name = "r0" }
        fn:change_signature {
            params = params,
            before_call = function(_, call) return { call.func.params[#call.func.params] } end,
        }
    end
end
