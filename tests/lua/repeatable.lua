-- Nothing that a script sees depends on addresses or the clock.
-- RUN: llrw run -r %s %S/sample.ll 2>first >/dev/null
-- RUN: llrw run -r %s %S/sample.ll 2>second >/dev/null
-- RUN: cmp first second
-- RUN: expect_lacks 0x first
local t = require "support"

local function joined(...)
    local values = {}
    for _, value in ... do values[#values + 1] = value end
    return table.concat(values)
end

return function()
    local older, newer = {}, {}
    local map = { [newer] = 9, [older] = 8, [true] = 7, b = 6, ab = 5, a = 4, [10] = 3, [2.5] = 2 }
    map[-1] = 1
    t.equal(joined(pairs(map)), "123456789")
    t.equal(joined(next, map), "123456789")
    for key in next, map do map[key] = nil end
    t.equal(next(map), nil)

    assert(tostring(older) ~= tostring(newer))
    t.equal(("%d%% %s"):format(5, older), "5% " .. tostring(older))
    t.raises("%p", string.format, "%5p", older)
    t.equal(("%%p"):format(), "%p")
    print(older, print, joined, coroutine.create(joined), math.random(1 << 40))
    math.randomseed()
    print(math.random(1 << 40))
end
