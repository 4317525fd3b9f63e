-- RUN: llrw run -r %s %S/constants.ll -o out.ll
-- RUN: expect_contains '= type { i32, ' out.ll
-- RUN: expect_contains 'i32 19999, i32 20000]' out.ll
-- RUN: opt -passes=verify -disable-output out.ll
local t = require "support"

local function check_expressions(module)
    local g, load = module:get("g"), module:get("f").entry.first
    local gep = load.pointer
    t.equal(gep.opcode, "getelementptr")
    t.equal(gep.value_type, g.value_type)
    t.equal(gep.flags.inbounds, true)
    t.equal(gep.pointer, g)
    t.equal(gep:operand(3).number, 2)
    t.equal(llrw.constant("i32 1").flags, nil)

    local names = { T = g.value_type, g = g, i = 2, v = load }
    t.equal(llrw.constant("getelementptr inbounds ($T, %g, i32 0, i32 $i)", names), gep)
    local address = llrw.constant("i64 ptrtoint ([4 x i32]* @g to i64)")
    t.equal(address.opcode, "ptrtoint")
    t.equal(address:operand(1), g)
    local sum = llrw.constant("add nuw (%a, 8)", { a = address })
    t.equal(sum.flags.nuw, true)
    t.equal(sum:operand(1), address)
    t.equal(llrw.constant("udiv (i32 6, i32 3)").number, 2) -- on any LLVM, since it folds

    local compare = "icmp ult (%a, 8)"
    if llrw.llvm < 19 then
        t.equal(llrw.constant(compare, { a = address }).predicate, "ult")
    else
        t.raises("has 'icmp' only as an instruction", llrw.constant, compare, { a = address })
    end
    t.raises("'%v' must be a constant here", llrw.constant, "add (%v, 1)", names)
    t.raises("not an instruction", llrw.constant, "(add i32 1, 2)")
    t.raises("has no address", llrw.constant, "ptrtoint (ptr @llvm.donothing to i64)")
    t.raises("nothing may use", llrw.constant, "ptrtoint (ptr @llvm.used to i64)")
    t.raises("do not fit", llrw.constant, "getelementptr (i32, @h, 0, 1)")
end

local function check_aggregates(module)
    local h, load = module:get("h"), module:get("f").entry.first
    t.equal(llrw.array("i8", { 1, -1, 255 }), llrw.constant("[3 x i8] [1, -1, -1]"))
    t.equal(llrw.array("float", {}).type.length, 0)
    t.equal(llrw.aggregate("{ i1, <2 x half>, [2 x i8], i32* }", { true, { 1, 0.5 }, "ab", h }),
        llrw.constant('{ i1, <2 x half>, [2 x i8], i32* } { true, <1.0, 0.5>, c"ab", @h }'))
    t.equal(llrw.array("i8*", { h }).elements[1].type, llrw.type("i8*"))
    module:get("g").initializer = { 1, 2, 3, 4 }
    t.equal(module:get("g").initializer.elements[4].number, 4)

    t.raises("takes a list of 2, not of 1", llrw.aggregate, "[2 x i8]", { 1 })
    t.raises("256 does not fit i8", llrw.array, "i8", { 256 })
    t.raises("item 2 of this list is nil", llrw.array, "i8", { 1, nil, 3 })
    t.raises("cannot hold this instruction", llrw.array, "i32", { load })
    t.raises("cannot stand for a value of type i8", llrw.array, "i8", { {} })
    t.raises("an array cannot hold void", llrw.array, "void", {})
    t.raises("not [3 x i8]", llrw.array, "[2 x i8]", { "abc" })
    t.raises("cannot stand for", llrw.aggregate, "<vscale x 1 x i8>", { 1 })
end

local function check_large(module)
    local numbers, texts = {}, {}
    for i = 1, 20000 do numbers[i], texts[i] = i, "i32 " .. i end
    local function from_text()
        return llrw.constant(("[%d x i32] [%s]"):format(#texts, table.concat(texts, ", ")))
    end
    local array = llrw.array("i32", numbers)
    t.equal(from_text(), array)
    module:add_global("table", array.type).initializer = array
    -- A mistake is quoted with its neighbours alone.
    for _, mistake in ipairs { "i32 ?", "i8 300", "float 1.0" } do
        texts[10000] = mistake
        local ok, message = pcall(from_text)
        assert(not ok and #message < 500, message:sub(1, 500))
    end
end

-- Linking frees the arrays that nothing uses.
local function check_survives_linking(module)
    local array = llrw.array("i32*", { module:get("h") })
    module:define("@linked = global i8 0")
    t.equal(array.elements[1], module:get("h"))
    t.equal(llrw.array("i32*", { module:get("h") }), array)
end

local function check_structs(module)
    t.equal(module:get_struct("node"), nil)
    local node = module:add_struct("node")
    t.equal(node.is_opaque, true)
    t.equal(module:get_struct("node"), node)
    t.raises("needs a type that has a size", module.add_global, module, "early", node)
    t.raises("member 2 of this struct needs a fixed size", node.set_body, node, { "i8", node })
    t.raises("needs a fixed size, and is void", module.add_struct, module, "bad", { "void" })
    t.equal(module:get_struct("bad"), nil)
    node:set_body({ "i32", "%node*" })
    t.equal(node.is_opaque, false)
    t.equal(node.size, 16)
    local head = module:add_global("head", "%node")
    head.initializer = { 7, head }
    t.equal(module:add_struct("tight", { "i8", "i32" }, true).size, 5)
    t.equal(module:add_struct("empty", {}).is_opaque, false)
    t.raises("only an opaque struct", node.set_body, node, { "i8" })
    t.raises("already has a type %node", module.add_struct, module, "node")
    t.raises("needs a name", module.add_struct, module, "")
end

return function(module)
    check_expressions(module)
    check_aggregates(module)
    check_large(module)
    check_structs(module)
    check_survives_linking(module)
end
