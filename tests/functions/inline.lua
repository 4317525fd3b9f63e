-- RUN: llrw run -I %S/../lua -r %s %S/inline.ll | FileCheck %S/inline.ll
local t = require "support"

return function(module)
    local v = t.locals(module:get("invokes"))
    local result = v.r:inline()
    t.equal(v.r.erased, true)
    t.equal(result.opcode, "phi")
    t.equal(v.done.terminator:operand(1), result)
    t.equal(v.pad.first, v.state) -- which LLVM's inliner would have folded and freed

    local pure = module:get("pure")
    llrw.builder(pure.entry):store(pure.params[1], module:get("count"))
    t.equal(pure.users[1]:inline(), module:get("was_pure").params[1])
    pure:erase()

    local call = module:get("refusals").entry.first
    for _, reason in ipairs { "it has no body", "the linker may pick another definition",
        "it reads its variadic arguments", "the caller has another personality",
        "it is the caller", "only a direct call" } do
        t.equal(call:can_inline(), false)
        t.raises(reason, call.inline, call)
        call = call.next
    end
end
