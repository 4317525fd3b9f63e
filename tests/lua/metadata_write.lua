-- Editing a table changes only the place that it was read from.
-- RUN: llrw run -r %s %S/metadata.ll | FileCheck %s
-- CHECK-NOT: !kinds
-- CHECK: !shared = !{![[PAIR:[0-9]+]]}
-- CHECK: !loop = !{![[LOOP:[0-9]+]]}
-- CHECK: !new = !{![[SCALARS:[0-9]+]], ![[SELF:[0-9]+]], ![[DISTINCT:[0-9]+]]}
-- CHECK: ![[PAIR]] = !{![[EDITED:[0-9]+]], ![[KEPT:[0-9]+]]}
-- CHECK: ![[EDITED]] = !{!"leaf", i32 2}
-- CHECK: ![[KEPT]] = !{!"leaf", i32 1}
-- CHECK: ![[LOOP]] = distinct !{![[LOOP]], !"old", !"added"}
-- CHECK: ![[SCALARS]] = !{i1 false, null, i32 -1, i64 4294967296, i64 3, double 1.500000e+00}
-- CHECK: ![[SELF]] = distinct !{![[SELF]]}
-- CHECK: ![[DISTINCT]] = distinct !{}
local t = require "support"
return function(module)
    local shared, loop = module:metadata("shared"), module:metadata("loop")
    shared[1][1][2] = 2
    module:set_metadata("shared", shared)
    table.insert(loop[1], "added")
    module:set_metadata("loop", loop)
    module:set_metadata("kinds", nil)

    local own = {}
    own[1] = own
    local scalars = { false, llrw.null, -1, 1 << 32, llrw.constant("i64 3"), 1.5 }
    module:set_metadata("new", { scalars, own, { distinct = true } })

    local function write(node) module:set_metadata("refused", { node }) end
    local ring = { {} }
    ring[1][1] = ring
    t.raises("nests deeper", write, ring)
    t.raises("must be a list", write, { key = 1 })
    t.raises("expected a metadata node", write, 1)
    t.raises("expected a constant", write, { print })
end
