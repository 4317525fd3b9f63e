-- Exceptions, rare instructions, flags, new globals, loops and known bits.
-- RUN: llrw run -r %s %S/builder_special.ll -o out.ll
-- RUN: FileCheck %s <out.ll
local t = require "support"

local function define(module, name, signature)
    local fn = module:add_function(name, signature)
    return fn, llrw.builder(fn:add_block("entry")), table.unpack(fn.params)
end

-- CHECK: @counter = {{.*}}addrspace(1) global i64 0
-- CHECK: private {{.*}}constant [3 x i8] c"hi\00"
local function globals(module)
    t.equal(module:add_global("counter", "i64", 1).type.addrspace, 1)
    t.equal(module:add_string("hi").text, "hi")
    local note = module:declare("void @note(i32) nounwind")
    t.equal(note:has_attribute("nounwind"), true)
    t.equal(module:declare("void @note(i32)"), note)
end

-- CHECK-LABEL: @forward(
-- CHECK-NEXT: freeze i32 %x
-- CHECK-NEXT: musttail call
-- CHECK-NEXT: ret i32 %r
local function musttail(fn)
    local v, b = t.locals(fn), llrw.builder(fn.entry)
    b:freeze(v.x)
    t.raises("nothing can follow", b.after, b, v.r)
end

-- CHECK-LABEL: @guarded(
-- CHECK: [[RESULT:%[0-9]+]] = invoke i32 @work(i32 %x)
-- CHECK-NEXT: to label %normal unwind label %pad
-- CHECK: normal:
-- CHECK-NEXT: ret i32 [[RESULT]]
-- CHECK: pad:
-- CHECK-NEXT: [[PAD:%[0-9]+]] = landingpad
-- CHECK-NEXT: cleanup
-- CHECK-NEXT: resume {{.*}} [[PAD]]
local function exceptions(fn)
    fn.entry.terminator:erase()
    local normal, pad, b = fn:add_block("normal"), fn:add_block("pad"), llrw.builder()
    b:at_end(pad):resume(b:landingpad("{ i8*, i32 }"))
    local result = b:at_end(fn.entry):invoke("work", fn.params, normal, pad)
    b:at_end(normal):ret(result)
end

-- CHECK-LABEL: @jump(
-- CHECK: va_arg {{.*}}, i32
-- CHECK-NEXT: indirectbr {{.*}}, [label %left, label %right]
local function rare(module)
    local fn, b, list, address = define(module, "jump", "i32 (i8*, i8*)")
    local left, right = fn:add_block("left"), fn:add_block("right")
    local argument = b:va_arg(list, "i32")
    b:indirectbr(address, { left, right })
    b:at_end(left):ret(argument)
    b:at_end(right):ret(0)
end

-- CHECK-LABEL: @flagged(
-- CHECK: fneg nnan float
-- CHECK-NEXT: select nsz i1
-- CHECK-NEXT: tail call afn float @flagged(
local function flags(module)
    local fn, b, c, x = define(module, "flagged", "float (i1, float)")
    t.raises("must be an IR value, not a Lua number", b.splat, b, 1, 4)
    t.raises("must be an i1 value", b.if_then, b, 1, function() end)
    t.equal(fn.entry.first, nil)
    t.equal(fn.entry.next, nil)
    b:ret(b:call(fn, { c, b:select(c, b:fneg(x, "nnan"), x, "nsz") }, nil, "afn tail"))
end

local function untyped_arms(module)
    local _, b, c = define(module, "untyped", "void (i1)")
    local function one() return 1 end
    t.raises("at least one arm must be an IR value", b.if_then, b, c, one, one)
    b:ret()
end

local function loops(module)
    local fn, b, n = define(module, "nested", "void (i8)")
    local masked
    b:loop(n, function(outer)
        outer:loop(n, function(inner, i) masked = inner:or_(inner:and_(i, 0x0F), 0x01) end)
    end)
    b:loop(n, function(body) body:ret() end) -- It has no back edge, so it is no loop.
    b:ret()
    t.equal(#fn:loops(), 2)
    t.equal(masked:loop().depth, 2)
    t.equal(masked:loop().parent.depth, 1)
    t.equal(fn.entry:loop(), nil)
    local zeros, ones = masked:known_bits()
    t.equal(zeros, 0xF0)
    t.equal(ones, 0x01)
end

return function(module)
    globals(module)
    musttail(module:get("forward"))
    exceptions(module:get("guarded"))
    rare(module)
    flags(module)
    untyped_arms(module)
    loops(module)
end
