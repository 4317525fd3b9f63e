-- RUN: llrw run -I %S/../lua -r %s %S/loops.ll -o out.ll
local t = require "support"

return function(module)
    local v = t.locals(module:get("nest"))
    local outer, inner = v.outer:loop(), v.inner:loop()
    t.equal(t.names(outer:latches()), "next skip")
    t.equal(t.names(outer:exiting_blocks()), "inner skip")
    t.equal(t.names(outer:exits()), "early done")
    t.equal(t.names(inner:latches()), "inner")
    t.equal(t.names(inner:exits()), "next early")
    t.equal(t.names(inner.parent:latches()), "next skip")
    assert(outer:contains(v.j) and outer:contains(v.skip))
    assert(not (inner:contains(v.i) or outer:contains(v.n)))
    assert(not outer:contains(llrw.constant("i8 0")))

    t.equal(inner:preheader(), nil) -- its one entering block also branches elsewhere
    local above_inner = inner:ensure_preheader()
    t.equal(inner:preheader(), above_inner)
    t.equal(inner:ensure_preheader(), above_inner)
    t.equal(above_inner.idom, v.outer)
    assert(outer:contains(above_inner) and not inner:contains(above_inner))

    t.equal(outer:preheader(), nil)
    local above = outer:ensure_preheader()
    t.equal(outer:preheader(), above)
    t.equal(v.outer.idom, above)
    t.equal(t.names(above.predecessors), "entry side")
    assert(above.first:match("phi [1, %entry], [1, %entry], [2, _]"))
    t.equal(above.first.next, above.terminator)
    t.equal(v.i.incoming[3].value, above.first)
    t.equal(v.same.incoming[3].value, v.n)

    local spin = module:get("by_address"):loops()[1]
    t.equal(spin:preheader(), nil)
    t.raises("jumps to the address", spin.ensure_preheader, spin)

    v.inner:replace_successor(v.inner, v.early)
    t.raises("%inner is no longer the header of a loop", inner.latches, inner)
    t.raises("expected a loop", inner.latches)
end
