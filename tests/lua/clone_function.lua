-- For clone_function.ll.
local t = require "support"
return function(module)
    local old = module:get("scale")
    local new = old:clone("scale_by", { "i32" })
    new.params[2].name = "factor"
    new.entry.first:set_operand(2, new.params[2])
    t.equal(old.entry.first:operand(2).number, 2)
    for call in module:calls("scale") do
        call:replace_with(llrw.builder(call):call(new, { call:operand(1), 7 }))
    end
    t.raises("already has an @main", function() old:clone("main") end)
    t.raises("cannot have one of these types", function() old:clone("other", { "void" }) end)
    t.raises("does not fit i32", function() old.entry.first:set_operand(2, 1 << 40) end)
    t.equal(llrw.type("%struct.Pair"), module:get("pair").value_type)
    old:erase()
end
