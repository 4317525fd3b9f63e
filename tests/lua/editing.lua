-- RUN: llrw run -r %s %S/sample.ll | FileCheck %s
-- CHECK: @counter = internal constant i32 9
-- CHECK: define i32 @f(i32 %x, {{.*}} %p) #[[COLD:[0-9]+]]
-- CHECK-NEXT: entry:
-- CHECK-NEXT: %total = add nuw i32 %x, 5, !note ![[NOTE:[0-9]+]]
-- CHECK-NEXT: %loaded = load i32, {{.*}} %p, align 8
-- CHECK-NEXT: %small = icmp sgt i32 %total, 10
-- CHECK: then:
-- CHECK-NEXT: %called = call i32 @other(i32 %loaded)
-- CHECK-NEXT: br label %rest
-- CHECK: phi i32 [ %total, %entry ], [ %called, %rest ]
-- CHECK: attributes #[[COLD]] = { cold }
-- CHECK: ![[NOTE]] = !{!"kept"}
local t = require "support"
return function(module)
    local f, counter = module:get("f"), module:get("counter")
    local v = t.locals(f)
    counter.initializer, counter.read_only = 9, true
    f:add_attribute("cold")
    v.sum.name, v.small.predicate, v.loaded.alignment = "total", "sgt", 8
    v.sum:set_operand(2, 5)
    v.sum:set_flag("nsw", false)
    v.sum:set_flag("nuw")
    v.sum:set_metadata("note", { "kept" })
    v.loaded:move_before(v.small)
    v.called:set_callee(module:add_function("other", "i32 (i32)"))
    v.called.next:split_block("rest")
    module:get("source"):erase()
    t.equal(module:get("source"), nil)

    -- An iterator skips what was erased ahead of it, and what was inserted.
    local doomed, seen = v.small:clone(), 0
    for inst in v.entry:instructions() do
        if inst == v.sum then
            doomed:erase()
            doomed = v.small:clone()
        end
        seen = seen + 1
    end
    doomed:erase()
    t.equal(seen, 4)
end
