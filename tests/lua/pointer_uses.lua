-- RUN: llrw run -r %s %S/pointer_uses.ll -o out.ll
local t = require "support"

local function check(pointer, filter, expected, expected_escape)
    local uses, escape = pointer:pointer_uses(filter)
    local texts = {}
    for i, use in ipairs(uses) do
        t.equal(use.inst.opcode, use.kind)
        texts[i] = ("%s %d..%d"):format(use.kind, use.first, use.last)
    end
    t.equal(table.concat(texts, ", "), expected)
    t.equal(escape, expected_escape)
end

return function(module)
    local v = t.locals(module:get("f"))
    -- Three lanes are padded to 16 bytes, and the empty struct touches none.
    check(v.p, nil, "load -12..3, store 8..11, load 0..3")
    check(v.p, "load", "load -12..3, load 0..3")
    check(v.p, "store", "store 8..11")
    check(v.stored, nil, "load 0..3", v.slot.next)
    check(v.stored, "load", "load 0..3", v.slot.next)
    check(v.far, nil, "", v.far2)
    check(v.near, nil, "", v.near2)
    check(v.wide, "store", "", v.scalable)
    check(v.cast, nil, "", v.moved)
    check(v.x, nil, "", v.x)
    check(module:get("table"), nil, "load 8..11")
    check(module:get("held"), nil, "", module:get("holder"))
    t.raises("needs a pointer", v.c.pointer_uses, v.c)
    t.raises("invalid option", v.p.pointer_uses, v.p, "loads")
end
