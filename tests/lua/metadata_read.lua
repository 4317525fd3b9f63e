-- Metadata reads as nested tables, and writing those back changes nothing.
-- RUN: llrw run -r %s %S/metadata.ll -o out.ll
-- RUN: expect_same_ir %S/metadata.ll out.ll
local t = require "support"
return function(module)
    t.equal(table.concat(module:metadata_names(), " "), "kinds shared loop")
    t.equal(module:metadata("absent"), nil)

    local kinds = module:metadata("kinds")[1]
    t.equal(#kinds, 6)
    local text, number, truth, null, wide, empty = table.unpack(kinds)
    assert(text == "text" and number == -5 and truth == true and null == llrw.null)
    assert(wide.number == 7 and wide.type.width == 64)
    assert(next(empty) == nil and not kinds.distinct)

    local shared, loop = module:metadata("shared")[1], module:metadata("loop")[1]
    t.equal(llrw.find_metadata(shared, "leaf")[2], 1)
    t.equal(llrw.find_metadata(loop, "leaf"), nil)
    assert(loop.distinct and loop[1][1][1][2] == "old")

    module:set_metadata("kinds", { kinds })
    module:set_metadata("loop", { loop })
end
