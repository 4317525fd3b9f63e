-- table.sort keeps equal items in their order, so its result is the same on every run.
-- RUN: llrw run -r %s %S/sample.ll -o out.ll
local t = require "support"
return function()
    for _, count in ipairs { 0, 1, 2, 3, 7, 8, 9, 1000 } do
        local list = {}
        for i = 1, count do list[i] = { key = i * 37 % 11, place = i } end
        table.sort(list, function(a, b) return a.key < b.key end)
        t.equal(#list, count)
        for i = 2, count do
            local a, b = list[i - 1], list[i]
            assert(a.key < b.key or (a.key == b.key and a.place < b.place))
        end
    end
    local words = { "c", "a", "b" }
    table.sort(words)
    t.equal(table.concat(words), "abc")
    t.raises("attempt to compare", table.sort, { 1, "a" })
    t.raises("takes a table", table.sort)
end
