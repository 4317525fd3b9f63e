-- Scripts get Lua's pure libraries, and nothing that reaches the system.
-- RUN: opt -S %S/sample.ll -o in.ll && llrw run -r %s in.ll 2>printed >out.ll
-- RUN: expect_output $'note\t1\tnil' cat printed
-- RUN: expect_same_ir in.ll out.ll
local t = require "support"
return function()
    for name in ("io os debug package dofile loadfile"):gmatch("%S+") do
        t.equal(_G[name], nil)
        t.raises("cannot find the Lua module", require, name)
    end
    t.equal(require "string", string)
    t.equal(string.dump, nil)
    t.equal(load("return 6 * 7")(), 42)
    t.equal(load("return x", "chunk", "t", { x = 3 })(), 3)
    local chunk, why = load("\27Lua", "chunk", "b")
    assert(chunk == nil and why:find("attempt to load a binary chunk"))
    t.raises("finalizers", setmetatable, {}, { __gc = print })
    t.raises("collectgarbage", collectgarbage, "stop")
    t.equal(coroutine.wrap(function() pcall(coroutine.yield, 5) end)(), 5)
    print("note", 1, nil)
end
