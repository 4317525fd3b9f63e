-- Remarks are JSON Lines, in the order they were made.
-- RUN: llrw run -r %s %S/sample.ll --remarks remarks.jsonl -o out.ll
-- RUN: tr -d ' ' <remarks.jsonl | FileCheck %s
-- CHECK: {"rule":"{{.*}}remarks{{.*}}","function":"f","message":"first",
-- CHECK-SAME: "data":{"flag":false,"list":[1,2.5,"a\"b",null],"type":"i32"}
-- CHECK-NEXT: "message":"second","data":{}
-- CHECK-NOT: message
local t = require "support"
return function(module)
    local sum = module:get("f").entry.first
    local data = { type = sum.type, list = { 1, 2.5, 'a"b', llrw.null }, flag = false }
    llrw.remark("first", data, sum)
    llrw.remark("second")
    local cycle = {}
    cycle.next = cycle
    t.raises("cycles", llrw.remark, "refused", cycle)
    t.raises("functions", llrw.remark, "refused", { print })
end
