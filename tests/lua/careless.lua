-- Each mistake is an error where it is made, and leaves the module valid.
-- RUN: llrw run -r %s %S/careless.ll | opt -passes=verify -S | FileCheck %s
-- CHECK: @g = global i32 1, !type ![[EDITED:[0-9]+]], !type ![[B:[0-9]+]]
-- CHECK: @h = global i32 2, !type !{{[0-9]+}}, !type ![[B]]
-- CHECK: load {{.*}} !tbaa {{.*}} !range
-- CHECK: br i1 false, label %[[REST:[0-9]+]], label %[[ELSE:[0-9]+]]
-- CHECK: [[ELSE]]:
-- CHECK-NEXT: fence seq_cst
-- CHECK-NOT: @hook
-- CHECK: ![[EDITED]] = !{i64 0, !"edited"}
-- CHECK: ![[B]] = !{i64 0, !"B"}
local t = require "support"

local function nil_in_lists(module, f, v)
    local b = llrw.builder(v.l)
    local function hole(...) t.raises("item 2 of this list is nil", ...) end
    hole(b.call, b, "hook", { v.a, nil, v.p }, "void")
    hole(b.build, b, "call void @hook(%xs...)", { xs = { v.a, [3] = v.p } })
    hole(b.getelementptr, b, "i32", v.p, { 0, nil, 1 })
    hole(b.phi, b, "i32", { { 0, v.entry }, nil, { 1, v.loop } })
    hole(b.switch, b, v.a, v.out, { { 0, v.out }, nil, { 1, v.out } })
    hole(b.extractvalue, b, v.a, nil, 1)
    hole(f.clone, f, "copy", { "i32", [3] = "i8" })
    hole(module.set_metadata, module, "list", { {}, [3] = {} })
end

local function malformed_metadata(module, f, v)
    local branch = v.loop.terminator
    for _, case in ipairs {
        { v.l, "tbaa", {} }, { v.l, "tbaa", { {}, {}, 0 } }, { v.l, "tbaa.struct", { 1 } },
        { v.l, "range", { 1.5, 2.5 } }, { v.l, "range", { 1, 1 } }, { v.n, "range", { 0, 4 } },
        { v.l, "range", { 0, 4, 2, 8 } }, { v.l, "align", { 8 } }, { v.l, "alias.scope", { 1 } },
        { v.l, "noalias", { { "scope" } } }, { v.l, "llvm.access.group", { "x" } },
        { v.l, "fpmath", { 1 } }, { v.l, "annotation", {} }, { v.l, "callees", { 1 } },
        { branch, "prof", { "branch_weights", 1 } }, { branch, "prof", {} },
        { branch, "llvm.loop", { { "llvm.loop.unroll.count" } } },
        { f, "prof", { "function_entry_count", "many" } }, { f, "type", {} },
        { f, "associated", { f } }, { f, "section_prefix", { 1 } }, { f, "dbg", {} },
    } do
        t.raises("!" .. case[2] .. " cannot hold this node", f.set_metadata, table.unpack(case))
    end
    local int = { "int", { "root" }, llrw.constant("i64 0") }
    v.l:set_metadata("tbaa", { int, int, llrw.constant("i64 0") })
    v.l:set_metadata("range", { 0, 4, 6, 8 })
    branch:set_metadata("prof", { "branch_weights", 1, 9 })

    local function named(text, ...) t.raises(text, module.set_metadata, module, ...) end
    named("entry 1 is not one", "llvm.ident", { { llrw.null } })
    named("entry 1 is not one", "llvm.module.flags", { { 1, "PIC Level", "high" } })
    named("must be unique", "llvm.module.flags", { { 1, "mine", 1 }, { 1, "mine", 2 } })

    -- A long list that only grows is written back by a shorter way.
    local annotations = {}
    for i = 1, 20 do annotations[i] = { f, "maxntidx", i } end
    module:set_metadata("nvvm.annotations", annotations)
    annotations = module:metadata("nvvm.annotations")
    annotations[21] = { f, "kernel" }
    named("entry 21 is not one", "nvvm.annotations", annotations)
    module:set_metadata("nvvm.annotations", nil)
end

local function repeated_attachments(g, h, v)
    t.equal(table.concat(g:metadata_names(), " "), "type")
    g:set_metadata("type", g:metadata("type"))
    h:set_metadata("type", g:metadata("type"))
    local first = g:metadata("type")
    first[2] = "edited"
    g:set_metadata("type", first)
    t.raises("only one node", v.l.set_metadata, v.l, "mine", {}, {})
end

local function analysis_mid_edit(v)
    v.n:move_after(v.loop.terminator)
    for _, guard in ipairs { "known_zeros(%x) == 0", "never_poison(%x)", "is_nonnegative(%x)" } do
        t.raises("an analysis needs", v.n.match, v.n, "add %x, _ where " .. guard)
    end
    t.equal(v.n:match("add %x, _").x, v.i)
    v.n:move_before(v.c)
end

return function(module)
    local f = module:get("f")
    local v = t.locals(f)
    nil_in_lists(module, f, v)
    malformed_metadata(module, f, v)
    repeated_attachments(module:get("g"), module:get("h"), v)
    analysis_mid_edit(v)
    llrw.builder(v.out):if_then(false, nil, function(arm) arm:fence("seq_cst") end)
end
