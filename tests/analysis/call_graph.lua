-- RUN: llrw run -I %S/../lua -r %s %S/call_graph.ll -o out.ll
local t = require "support"

local function order(module)
    local texts = {}
    for i, group in ipairs(module:bottom_up()) do
        texts[i] = (group.is_recursive and "(%s)" or "%s"):format(t.names(group))
    end
    return table.concat(texts, " ")
end

local function reaches(from, to, seen)
    for _, callee in ipairs(from.callees) do
        if callee == to then return true end
        if not seen[callee] then
            seen[callee] = true
            if reaches(callee, to, seen) then return true end
        end
    end
    return false
end

local function add_functions(module, prefix, count, callees_of)
    local functions = {}
    for i = 1, count do functions[i] = module:add_function(prefix .. i, "void ()") end
    for i, fn in ipairs(functions) do
        local b = llrw.builder(fn:add_block("entry"))
        for _, callee in ipairs(callees_of(i)) do b:call(functions[callee]) end
        b:ret()
    end
    return functions
end

-- Holds the groups to the definition: two functions share one if each reaches the other.
local function check_random_graphs(module)
    local graphs = {}
    for round = 1, 20 do
        graphs[round] = add_functions(module, "g" .. round .. ".", 12, function()
            local callees = {}
            for i = 1, math.random(0, 3) do callees[i] = math.random(12) end
            return callees
        end)
    end
    local groups, place = module:bottom_up(), {}
    for i, group in ipairs(groups) do
        for _, fn in ipairs(group) do place[fn] = i end
    end
    for _, functions in ipairs(graphs) do
        for _, a in ipairs(functions) do
            t.equal(groups[place[a]].is_recursive, reaches(a, a, {}))
            for _, b in ipairs(functions) do
                local forth, back = reaches(a, b, {}), reaches(b, a, {})
                t.equal(place[a] == place[b], a == b or forth and back)
                assert(not forth or place[b] <= place[a])
            end
        end
    end
end

return function(module)
    local main, leaf = module:get("main"), module:get("leaf")
    t.equal(order(module), "leaf (even odd) (self) takes main taken")
    t.equal(t.names(main.callees), "odd self takes")
    t.equal(t.names(leaf.callers), "even self")
    t.equal(t.names(module:get("self").callers), "main self")
    t.equal(t.names(module:get("taken").callers), "")
    t.equal(t.names(module:get("takes").callees), "")

    llrw.builder(leaf.entry.first):call(module:get("self"), { 0 })
    t.equal(order(module), "(self leaf) (even odd) takes main taken")

    check_random_graphs(module)
    local length = 5000
    add_functions(module, "ring", length, function(i) return { i % length + 1 } end)
    local groups = module:bottom_up()
    t.equal(#groups[#groups], length)
end
