-- A phi without entries passes LLVM's verifier in the entry block, but not its inliner.
-- RUN: echo >in.ll
-- RUN: llrw run -I %S/../lua -r %s in.ll | opt -passes=verify -disable-output
local t = require "support"

return function(module)
    local callee = module:add_function("callee", "void ()")
    local caller = module:add_function("caller", "void ()")
    local inner, outer = llrw.builder(callee:add_block()), llrw.builder(caller:add_block())
    inner:ret()
    local call = outer:call(callee, {})
    outer:ret()
    local phi = inner:phi("i8")
    t.raises("its entry block has a phi", call.inline, call)
    phi:erase()
    call:inline()
end
