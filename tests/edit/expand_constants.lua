-- RUN: llrw run -I %S/../lua -r %s %S/expand_constants.ll -o out.ll
-- RUN: opt -passes=verify -disable-output out.ll
local t = require "support"

local function opcodes(holder)
    local list = {}
    for inst in holder:instructions() do list[#list + 1] = inst.opcode end
    return table.concat(list, " ")
end

-- On LLVM 14 a constant can divide by zero, so it may run only on its own edge.
local function check_division(module)
    local fn = module:add_function("divides", "i64 (i1)")
    local entry, other, join = fn:add_block("entry"), fn:add_block("other"), fn:add_block("join")
    llrw.builder(entry):br(fn.params[1], join, other)
    llrw.builder(other):br(join)
    local b = llrw.builder(join)
    local quotient = llrw.constant("udiv (i64 1, i64 ptrtoint (ptr @h to i64))")
    local phi = b:phi("i64", { { quotient, entry }, { 0, other } })
    b:ret(phi)
    t.equal(phi:expand_constants(), 2)
    t.equal(opcodes(entry), "br")
    t.equal(opcodes(phi.incoming[1].block), "ptrtoint udiv br")
end

return function(module)
    local operands = module:get("operands")
    t.equal(operands:expand_constants(), 3)
    t.equal(opcodes(operands), "ptrtoint add call ptrtoint ret")
    assert(operands.entry.first.next:match("add nsw %x, %x"))
    t.equal(operands:expand_constants(), 0)

    local ret = module:get("aggregates").entry.first
    t.equal(ret:expand_constants(), 5)
    assert(ret:match([[
        %n = ptrtoint @h
        %array = insertvalue [2, poison], %n, 1
        %vector = insertelement <poison, 3>, %n, 0
        ret (insertvalue (insertvalue [1, poison, poison], %array, 1), %vector, 2)]]))

    local edges = module:get("edges")
    t.equal(edges:expand_constants(), 1)
    t.equal(opcodes(edges.entry), "ptrtoint switch")

    local call = module:get("only").entry.first
    t.equal(call:expand_constants(module:get("h")), 3)
    assert(call:match("call @use((add (ptrtoint @h), i64 ptrtoint (ptr @g to i64)), "
        .. "(insertvalue _, @h, 0))"))

    t.equal(module:get("pads"):expand_constants(), 0)
    if llrw.llvm == 14 then check_division(module) end
end
