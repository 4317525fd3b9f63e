-- RUN: llrw run -r %s %S/sample.ll -o out.ll
local t, known_bits = require "support", require "llrw.known_bits"
return function()
    local bits = known_bits.new(8)
    t.equal(bits:bit(0), nil)
    t.equal(bits:merge(llrw.constant("i8 -127")):constant(), 0x81)
    bits:merge(0x83)
    t.equal(bits.one, 0x81)
    t.equal(bits.zero, 0x7c)
    t.equal(bits:constant(), nil)
    assert(bits:bit(0) == 1 and bits:bit(1) == nil and bits:bit(2) == 0)
    bits:merge(llrw.constant("i8 undef")):merge(0x81)
    t.equal(bits.zero | bits.one, 0)
    t.equal(known_bits.of({ -1 }, 64):constant(), -1)
    t.equal(known_bits.zeros({ 1, 2 }, 4), 12)
    t.equal(known_bits.ones({ 3, 6 }, 4), 2)
    t.raises("cannot merge i32", bits.merge, bits, llrw.constant("i32 1"))
    t.raises("width", known_bits.new, 65)
end
