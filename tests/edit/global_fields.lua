-- RUN: llrw run -I %S/../lua -r %s %S/global_fields.ll -o out.ll
-- RUN: opt -passes=verify -S out.ll -o read.ll
-- RUN: expect_contains '@plain = hidden thread_local(localexec) local_unnamed_addr global' read.ll
-- RUN: expect_contains 'addrspace(4) constant [2 x i32] [i32 5, i32 7], section "tables"' read.ll
-- RUN: expect_contains '$mine = comdat samesize' read.ll
-- RUN: expect_contains 'line: 9, column: 4' read.ll
-- RUN: expect_contains 'target triple = "x86_64-unknown-linux-gnu"' read.ll
local t = require "support"

local function refuses(text, holder, field, value)
    local old = holder[field]
    t.raises(text, function() holder[field] = value end)
    if type(old) ~= "table" then t.equal(holder[field], old) end
end

local function check_symbols(g)
    t.equal(g.plain.thread_local, nil)
    g.plain.thread_local = true
    t.equal(g.plain.thread_local, "generaldynamic")
    g.plain.thread_local = "localexec"
    refuses("expected one of generaldynamic, localdynamic", g.plain, "thread_local", "fast")
    refuses("an initializer or an alias holds", g.table, "thread_local", true)
    refuses("cannot be assigned", g.main, "thread_local", true)

    t.equal(g.plain.dso_local, false)
    g.plain.visibility = "hidden"
    t.equal(g.plain.dso_local, true)
    refuses("by its linkage or visibility", g.plain, "dso_local", false)
    refuses("@own is internal, so it cannot be hidden", g.own, "visibility", "hidden")
    refuses("is dllimport", g.imported, "visibility", "protected")
    refuses("is dllimport", g.imported, "dso_local", true)
    refuses("expected one of default", g.plain, "visibility", nil)
    refuses("takes a boolean", g.main, "dso_local", 0)

    g.plain.unnamed_addr = true
    g.plain.local_unnamed_addr = true
    t.equal(g.plain.unnamed_addr, false)
    g.plain.unnamed_addr = false
    t.equal(g.plain.local_unnamed_addr, true)

    g.start.comdat = "group"
    t.equal(g.start.comdat_kind, "largest")
    g.group.comdat = "mine" -- which leaves the other without its key
    t.equal(g.start.comdat, nil)
    t.equal(g.group.comdat_kind, "any")
    g.group.comdat_kind = "samesize"
    refuses("cannot be in a comdat", g.outside, "comdat", "mine")
    refuses("@hidden is private", g.plain, "comdat", "hidden")
    refuses("is in no comdat", g.plain, "comdat_kind", "any")
end

local function check_thread_local_address(module)
    local counter = module:add_global("counter", "i32")
    counter.thread_local = true
    local b = llrw.builder(module:get("start").entry)
    local store = b:store(llrw.constant("i32 1"), b:call("llvm.threadlocal.address", { counter }))
    refuses("takes no cast", counter, "addrspace", 1)
    counter.thread_local = false
    t.equal(store.pointer, counter)
end

local function check_address_space(module, g)
    g.table.addrspace = 4
    t.equal(g.table.type.addrspace, 4)
    t.equal(g.entry.initializer.type.addrspace, 0)
    t.equal(module:metadata("named")[1][1], g.table)
    g.own.addrspace = 1
    t.equal(module:list_entries("llvm.compiler.used")[1].global, g.own)
    g.own.addrspace = 0
    refuses("only a variable", g.main, "addrspace", 1)
    refuses("from 0 to", g.own, "addrspace", -1)
    refuses("is LLVM's own", module:get("llvm.compiler.used"), "addrspace", 1)
end

local function listed(module, list)
    local texts = {}
    for i, entry in ipairs(module:list_entries(list)) do
        texts[i] = entry.global.name .. (entry.priority and ":" .. entry.priority or "")
            .. (entry.data and ":" .. entry.data.name or "")
    end
    return table.concat(texts, " ")
end

local function check_lists(module, g)
    t.raises("@own is still used, by @llvm.compiler.used", g.own.erase, g.own)
    t.raises("@outside is still used, in @main: call void @outside()", g.outside.erase, g.outside)
    module:add_to_list("llvm.compiler.used", { g.main, g.own, g.table, g.main })
    t.equal(listed(module, "llvm.compiler.used"), "own main table")
    t.equal(module:remove_from_list("llvm.compiler.used", { g.own, g.plain }), 1)
    t.equal(g.own.has_uses, false)
    g.own:erase()

    module:add_to_list("llvm.used", g.hidden)
    t.equal(module:get("llvm.used").section, "llvm.metadata")
    t.equal(module:remove_from_list("llvm.used", g.hidden), 1)
    t.equal(module:get("llvm.used"), nil)

    module:add_to_list("llvm.global_ctors", g.start)
    module:add_to_list("llvm.global_ctors", g.outside, 101, g.group)
    module:add_to_list("llvm.global_dtors", g.outside, 0)
    t.equal(listed(module, "llvm.global_ctors"), "start:65535 outside:101:group")
    t.equal(listed(module, "llvm.global_dtors"), "outside:0")
    local add = module.add_to_list
    t.raises("of type void (), and @main is i32 ()", add, module, "llvm.global_ctors", g.main)
    t.raises("from 0 to 65535", add, module, "llvm.global_ctors", g.start, 65536)
    t.raises("no priority", add, module, "llvm.used", g.start, 1)
    t.raises("none of LLVM's lists", add, module, "used", g.start)
    t.raises("nothing may use", add, module, "llvm.used", module:get("llvm.global_ctors"))
end

local function check_locations(g)
    local v = t.locals(g.main)
    local call = v.v.next
    v.v.location = v.p
    t.equal(v.v.location.column, 3)
    v.p.location = { file = "b.h", line = 9, column = 4 }
    t.equal(v.p.location.file, "b.h")
    call.next.location = { line = 5 }
    t.equal(call.next.location.file, "a.c")
    call.location = nil
    t.equal(call.location, nil)
    refuses("line is an integer from 1", call, "location", {})
    refuses("another function", call, "location", g.start.entry.first)
    refuses("@start has no debug information", g.start.entry.first, "location", { line = 1 })
    refuses("only an instruction's", g.main, "location", { line = 1 })
end

local function check_target(module)
    module.triple = "x86_64-unknown-linux-gnu"
    module.data_layout = "e-p:32:32"
    t.equal(llrw.type("i8*").size, 4)
    refuses("is no data layout", module, "data_layout", "p:0")
    if llrw.llvm >= 22 then -- whose verifier knows where this target has its stack
        refuses("the module would be invalid", module, "triple", "amdgcn-amd-amdhsa")
    end
end

return function(module)
    local g = setmetatable({}, { __index = function(known, name)
        known[name] = module:get(name)
        return rawget(known, name)
    end })
    check_symbols(g)
    if llrw.llvm >= 16 then check_thread_local_address(module) end
    check_address_space(module, g)
    check_lists(module, g)
    check_locations(g)
    check_target(module)
end
