-- An invoke whose pad is yet to be built may throw, and is an error if the script leaves it so.
-- RUN: printf 'declare i32 @pers(...)\ndeclare void @pure() readnone willreturn\n' >in.ll
-- RUN: expect_error "missing_pad.lua' leaves invalid IR" llrw run -r %s in.ll -o out.ll
-- RUN: expect_contains 'has effects: true' stderr
return function(module)
    local fn = module:add_function("f", "void ()")
    local entry, done, pad = fn:add_block("entry"), fn:add_block("done"), fn:add_block("pad")
    fn.personality = module:get("pers")
    llrw.builder(done):ret()
    local exception = llrw.builder(pad):landingpad("{ i8*, i32 }")
    local invoke = llrw.builder(entry):invoke(module:get("pure"), {}, done, pad)
    exception:erase()
    print("has effects: " .. tostring(invoke.has_side_effects))
end
