-- RUN: llrw run -r %s %S/uses.ll | FileCheck %S/uses.ll
return function(module)
    for name in ("in_table kept aliased kernel replaceable alone outside jumped_to miscalled")
        :gmatch("%S+") do
        local fn = module:get(name)
        local old_type = fn.value_type
        local thunk = fn:change_signature { params = {}, thunk = true }
        assert(#fn.params == 0)
        assert(name == "alone" and not thunk or thunk.value_type == old_type, name)
    end
end
