-- Misusing a handle is a Lua error, and one that is not caught names its file and line.
-- RUN: expect_status 2 llrw run -r %s %S/sample.ll -o out.ll 2>&1 | FileCheck %s
-- RUN: test ! -e out.ll
local t = require "support"
return function(module)
    local f = module:get("f")
    local v = t.locals(f)
    t.equal(v.entry.first, v.sum)
    t.raises("expected a function, not an instruction", f.blocks, v.sum)
    t.raises("called with ':'", v.sum.erase)
    t.raises("expected the module", module.functions)
    t.raises("expected a block, not a type", v.entry.split_edge, v.entry, v.x.type)
    t.raises("'opcode' cannot be assigned", function() v.sum.opcode = "sub" end)
    t.raises("%sum is still used", v.sum.erase, v.sum)
    t.raises("operands 1 to 2", v.sum.set_operand, v.sum, 0, v.x)
    t.raises("i32", v.sum.set_operand, v.sum, 1, v.p)

    v.called:replace_with(v.x)
    local copy = v.sum:clone()
    copy:erase()
    assert(copy.erased and v.called.erased and not v.sum.erased)
    t.equal(tostring(copy), "<erased>")
    t.raises("stale", function() return copy.opcode end)
    t.raises("stale", v.sum.set_operand, v.sum, 1, copy)

    local doomed = module:add_function("doomed", "void (i32)")
    local block = doomed:add_block()
    local inside = { block, doomed.params[1], llrw.builder(block):ret(), block.terminator }
    doomed:erase()
    for _, handle in pairs(inside) do assert(handle.erased) end

    -- CHECK: handles.lua:[[@LINE+2]]:{{.*}}error: a value has no field or method 'opcdoe'
    -- CHECK: did you mean 'opcode'
    return v.sum.opcdoe
end
