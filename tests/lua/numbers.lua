-- RUN: llrw run -r %s %S/sample.ll -o out.ll
local t, numbers = require "support", require "llrw.numbers"
return function()
    t.equal(numbers.gcd(12, 18), 6)
    t.equal(numbers.gcd(7, 0), 7)
    t.equal(numbers.gcd(0, 7), 7)
    t.equal(numbers.gcd(0, 0), 0)
    -- 2^64 - 1 and 2^32 - 1 have the factors 3, 5 and 17; only the first has 641.
    t.equal(numbers.gcd(-1, 30), 15)
    t.equal(numbers.gcd(641, -1), 641)
    t.equal(numbers.gcd(-1, 641, 32), 1)
    t.equal(numbers.gcd(-1, -2), 1)
    t.equal(numbers.gcd(math.mininteger, 48), 16)
    for offset, expected in pairs { [0] = 16, [4] = 4, [-4] = 4, [-24] = 8, [64] = 16, [7] = 1 } do
        t.equal(numbers.alignment_at(16, offset), expected)
    end
    t.raises("power of two", numbers.alignment_at, 12, 0)
end
