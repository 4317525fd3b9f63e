-- RUN: llrw run -I %S/../lua -r %s %S/aliasing.ll -o out.ll
local t = require "support"

local function check_pointers(module, v)
    t.equal(v.p:may_alias(v.q), true)
    t.equal(v.p:may_alias(v.own), false)
    t.equal(v.slot:may_alias(module:get("b")), false)
    t.equal(module:get("a"):may_alias(module:get("b")), false)
    t.equal(v.here:may_alias(v.after), true)
    t.equal(v.here:may_alias(v.after, 4, 4), false)
    t.equal(v.here:may_alias(v.after, 5, 4), true)
    t.equal(v.here:may_alias(v.after, math.maxinteger, 4), true)
    t.equal(v.here:must_alias(v.again), true)
    t.equal(v.here:must_alias(v.after), false)
    t.equal(v.one:may_alias(v.other, 4, 4), false)
    t.raises("use may_overlap", v.from_own.may_alias, v.from_own, v.p)
    t.raises("must be positive", v.p.may_alias, v.p, v.q, 0)
end

local function check_accesses(module, v)
    local to_after = v.sum.next
    local to_q = to_after.next
    local unknown, fills = to_q.next, v.read_too.next
    t.equal(to_after:may_write_to(v.from_here), false)
    t.equal(to_q:may_write_to(v.from_here), true)
    t.equal(to_q:may_read_from(v.from_here), false)
    t.equal(v.from_here:may_write_to(to_q), false)
    t.equal(v.from_here:may_read_from(to_q), true)
    t.equal(v.from_here:may_overlap(v.as_int), true)
    t.equal(to_q:may_overlap(v.as_int), false)
    t.equal(to_q:may_overlap(v.scoped), false)
    t.equal(to_q:may_overlap(v.sum), false)
    t.equal(unknown:may_write_to(v.from_here), true)
    t.equal(unknown:may_write_to(v.from_slot), false)
    t.equal(v.read:may_write_to(v.from_here), false)
    t.equal(v.read:may_read_from(v.read_too), true)
    t.equal(to_q:may_write_to(v.read), true)
    t.equal(to_q:may_write_to(fills), false)
    t.equal(fills:may_write_to(v.from_slot), true)
    t.equal(fills:may_write_to(v.from_here), false)
    t.equal(fills.next:may_write_to(v.from_here), true)
    t.raises("in two functions", to_q.may_overlap, to_q, module:get("floats").entry.first)

    to_after:set_operand(2, v.again)
    t.equal(to_after:may_write_to(v.from_here), true)
    -- While a phi lacks an entry, nothing is ruled out.
    v.other:remove_incoming(v.left)
    t.equal(v.one:may_alias(v.other, 4, 4), true)
    v.other:add_incoming(v.slot, v.left)
    t.equal(v.one:may_alias(v.other, 4, 4), false)
end

local function mask(text)
    return select(2, llrw.constant(text):float_classes())
end

local function check_floats(v)
    t.equal(select(2, v.x:float_classes()), 1023)
    local small, size = v.small:float_classes(), v.size:float_classes()
    assert(small.pzero and small.pnorm and small.zero)
    assert(not (small.nan or small.inf or small.nzero or small.nnorm))
    assert(size.nan and size.pinf and not (size.ninf or size.nnorm or size.nzero))
    assert(not v.number:float_classes().nan and v.number:float_classes().inf)
    assert(v.pole:float_classes().ninf)
    t.equal(mask("float -0.0"), 1 << 5)
    t.equal(mask("half 0xH0001"), 1 << 7)
    t.equal(mask("double 0x7FF4000000000000"), 1 << 0)
    t.equal(mask("<2 x float> <-1.0, inf>"), 1 << 3 | 1 << 9)
    t.raises("only floats have classes", v.n.float_classes, v.n)
end

return function(module)
    local v = t.locals(module:get("f"))
    check_pointers(module, v)
    check_accesses(module, v)
    check_floats(t.locals(module:get("floats")))
end
