-- Each refusal names its cause, and leaves the module as it was.
-- RUN: llrw run -I %S/../lua -r %s %S/uses.ll -o after.ll
-- RUN: echo 'return function() end' >nothing.lua && llrw run -r nothing.lua %S/uses.ll -o before.ll
-- RUN: diff before.ll after.ll
-- RUN: expect_error 'ended while the signature of @needs was changing' \
-- RUN:     llrw run -I %S/../lua -r %s -D catch=1 %S/uses.ll
local t = require "support"
local catch = llrw.option { name = "catch", default = false }

return function(module)
    local function refused(name, text, change)
        local fn = module:get(name)
        t.raises(text, fn.change_signature, fn, change or { params = {} })
    end
    refused("in_table", "@in_table cannot change: the global @table refers to it")
    refused("kept", "the global @llvm.used refers to it")
    refused("aliased", "the alias @other_name refers to it")
    refused("outside", "@user takes its address, in `call void (...) @take(")
    refused("miscalled", "@user calls it with another type")
    refused("jumped_to", "@user calls it with musttail")
    refused("user", "it makes a musttail call", { params = {}, at_entry = print, thunk = true })
    refused("variadic", "cannot pass on variadic arguments", { params = {}, thunk = true })
    refused("llvm.assume", "it is an intrinsic")

    local needs = module:get("needs")
    local x = needs.params[1]
    refused("needs", "%x is dropped but still used")
    refused("needs", "nothing to pass for the new parameters", { params = { x, "i8" } })
    refused("needs", "its keys are type, name, attributes", { params = { x, { "i8", "extra" } } })
    refused("needs", "nothing gives its new result", { result = "i8" })
    refused("needs", "its callers use the old result", { result = "void" })
    refused("needs", "are the same parameter", { params = { x, x } })
    refused("alone", "belongs to another function", { params = { x } })
    refused("needs", "cannot take or return label", { params = { x, "label" } })
    refused("needs", "did you mean 'at_entry'", { at_enrty = print })
    refused("needs", "does not take the attributes",
        { params = { { type = "i8", attributes = "nonsense" } } })

    t.equal(needs:can_change_signature {}, true)
    local can, reason = module:get("kept"):can_change_signature()
    t.equal(can, false)
    t.equal(reason, "the signature of @kept cannot change: the global @llvm.used refers to it")

    if catch then refused("needs", "at_return must return a value", { at_return = print }) end
end
