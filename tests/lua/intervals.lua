-- RUN: llrw run -r %s %S/sample.ll -o out.ll
local t, intervals = require "support", require "llrw.intervals"
local sized = intervals.sized

local function text(list)
    local texts = {}
    for i, a in ipairs(list) do texts[i] = a.first .. ".." .. a.last end
    return table.concat(texts, " ")
end

return function()
    assert(intervals.overlap(sized(-4, 5), sized(0, 4)))
    assert(not intervals.overlap(sized(-4, 4), sized(0, 4)))
    assert(not intervals.overlap(sized(0, 8), sized(4, 0)))
    assert(intervals.contains(-4, 3, 0, 3) and not intervals.contains(0, 3, -4, 3))
    assert(intervals.contains(sized(0, 4), sized(9, 0)))
    assert(intervals.contiguous(-4, -1, 0, 3) and intervals.contiguous(0, 3, -4, -1))
    assert(not intervals.contiguous(sized(0, 4), sized(4, 0)))
    assert(not intervals.contiguous(sized(math.maxinteger, 1), sized(math.mininteger, 1)))
    t.equal(intervals.size(sized(-3, 0)), 0)
    t.raises("no interval", sized, math.maxinteger, 2)
    t.equal(text { intervals.expand(sized(-3, 7), 4, 16) }, "-4..11")
    t.equal(text { intervals.expand(sized(4, 8), 4, 8) }, "4..11")

    local words = { sized(8, 4), sized(-4, 4), sized(0, 4), sized(4, 4), sized(20, 4), sized(9, 0) }
    t.equal(text(intervals.merge(words)), "-4..11 20..23")
    t.equal(text(intervals.merge(words, function(n) return n <= 12 end)), "-4..3 4..11 20..23")
    t.equal(text(intervals.merge({ sized(0, 8), sized(2, 2) }, function() end)), "0..7")
    t.equal(words[2].last, -1)
end
