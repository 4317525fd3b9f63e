-- Terminators, and the places where a builder can stand.
-- RUN: llrw run -r %s %S/sample.ll | FileCheck %s
local t = require "support"
return function(module)
    local v = t.locals(module:get("f"))
    -- CHECK: %result = phi
    -- CHECK-NEXT: [[FROZEN:%[0-9]+]] = freeze i32 %result
    -- CHECK-NEXT: ret i32 [[FROZEN]]
    local b = llrw.builder():at_start(v.join)
    v.result:replace_uses(b:freeze(v.result))

    local fn = module:add_function("choose", "i32 (i32)")
    local x = fn.params[1]
    x.name = "x"
    local entry, one, other = fn:add_block("entry"), fn:add_block("one"), fn:add_block("other")
    -- CHECK: switch i32 %x, label %other [
    -- CHECK-NEXT: i32 1, label %one
    -- CHECK-NEXT: i32 -2, label %one
    b:at_end(entry):switch(x, other, { { 1, one }, { -2, one } })
    -- CHECK: one:
    -- CHECK-NEXT: [[LOW:%[0-9]+]] = icmp slt i32 %x, 0
    -- CHECK-NEXT: [[PICKED:%[0-9]+]] = select i1 [[LOW]], i32 4, i32 %x
    -- CHECK-NEXT: ret i32 [[PICKED]]
    b:at_end(one):ret(b:select(b:icmp("slt", x, 0), 4, x))
    -- CHECK: other:
    -- CHECK-NEXT: unreachable
    b:at_end(other):unreachable()

    local orphan = fn:add_block("orphan")
    b:at_end(orphan):br(other)
    t.equal(fn:remove_unreachable_blocks(), 1)
    t.raises("has no place", b.unreachable, b)
end
