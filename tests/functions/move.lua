-- RUN: llrw run -I %S/../lua -r %s %S/move.ll | FileCheck %S/move.ll
local t = require "support"

return function(module)
    local scale, double, moved = module:get("scale"), module:get("double"), module:get("moved")
    local v = t.locals(scale)
    t.raises("no parameter of the type of %factor", scale.clone_body_into, scale, double)
    t.raises("belongs to another function", scale.clone_body_into, scale, double,
        { [v.factor] = v.x })
    local copies = scale:clone_body_into(double, { [v.factor] = 2, [v.log] = double.params[2] })
    copies[v.m]:set_flag("nsw")
    t.equal(copies[v.entry], double.entry)
    t.raises("has a body already", scale.move_body_into, scale, double)
    scale:move_body_into(moved)
    t.equal(v.m.func, moved)

    local long = module:get("long")
    v = t.locals(long)
    local outlined = module:add_function("outlined", "i32 (i32)")
    local entry, code = outlined:add_block("entry"), { v.b, v.c }
    local map = { [v.a] = outlined.params[1] }
    t.raises("uses %a, which stays in @long", llrw.clone_instructions, code, entry)
    t.raises("%c is still used in @long", llrw.move_instructions, code, entry, map)
    v.c:replace_uses(llrw.builder(v.b):call(outlined, { v.a }))
    copies = llrw.clone_instructions(code, long.entry, { [v.a] = 5 })
    t.equal(copies[v.c]:operand(1), copies[v.b])
    llrw.move_instructions(code, entry, map)
    llrw.builder(entry):ret(v.c)
end
