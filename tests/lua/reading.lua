-- The fields and iterators describe sample.ll, and reading leaves it as it was.
-- RUN: llrw run -r %s %S/sample.ll -o out.ll
-- RUN: opt $( ((LLVM_MAJOR != 16)) || echo -opaque-pointers=0) -S %S/sample.ll -o in.ll
-- RUN: expect_same_ir in.ll out.ll
local t = require "support"
return function(module)
    local f, source, counter = module:get("f"), module:get("source"), module:get("counter")
    local v = t.locals(f)
    t.equal(t.names(module:functions()), "source f")
    t.equal(t.names(module:globals("c*")), "counter")
    t.equal(t.names(module:calls("sou*")), "called")
    t.equal(t.names(f:blocks()), "entry then join")
    t.equal(t.names(f:instructions("load", "phi")), "loaded result")
    t.equal(t.names(v.sum.users), "small result")
    t.equal(t.names(v.entry.successors), "then join")
    t.equal(t.names(v.join.predecessors), "entry then")
    t.equal(t.names(v.result.operands), "sum called")
    t.equal(t.names(module:find("%r = icmp ult _, 10")), "small")
    t.equal(v.result.incoming[2].block, v["then"])

    assert(v.sum.opcode == "add" and v.sum.flags.nsw and not v.sum.flags.nuw)
    assert(v.sum:operand(2).number == -1 and v.sum:operand(2).unsigned == 0xffffffff)
    assert(v.sum.next == v.small and v.sum.previous == nil and v.sum:operand(3) == nil)
    assert(v.small.predicate == "ult" and v.p.index == 2)
    assert(v.loaded.pointer == v.p and v.loaded.alignment == 4)
    assert(v.loaded.reads_memory and not v.loaded.writes_memory)
    assert(v.called.callee == source and source.is_declaration and source:has_attribute("nounwind"))
    assert(counter.linkage == "internal" and counter.initializer.number == 7)
    t.equal(v.sum:match("%r = add %a, $c").a, v.x)
    assert(not v.sum:match("%r = sub _, _"))

    t.equal(v.x.type, llrw.type("i32"))
    t.equal(llrw.type("{ i8, i32 }").size, 8)
    t.equal(llrw.type("<4 x i16>").element.width, 16)
    assert(v.join.idom == v.entry and v.sum:dominates(v.called))
    assert(not v.called:dominates(v.join.terminator))
end
