-- What leaves or belongs to a funclet can only be given a pad of the same kind.
-- RUN: llrw run -r %s %S/../fuzz/lua/funclets.ll | FileCheck %s
-- CHECK: catchret from %catch
local t = require "support"
return function(module)
    local v = t.locals(module:get("key"))
    local leave = v.handler.terminator
    t.raises("a 'catchret' needs a 'catchpad'", v.catch.replace_with, v.catch, v.clean)
    t.raises("a 'catchret' needs a 'catchpad'", leave.set_operand, leave, 1, v.clean)
    t.raises("a 'catchpad' needs a 'catchswitch'", v.switch.replace_uses, v.switch, v.clean)
end
