-- The builder infers types as rules do, and builds a snippet whole or not at all.
-- RUN: llrw run -r %s %S/sample.ll | FileCheck %s
local t = require "support"
return function(module)
    local fn = module:add_function("built", "i32 (i32)")
    local x = fn.params[1]
    x.name = "x"
    local b = llrw.builder(fn:add_block("entry"))
    assert(not pcall(b.build, b, "%a = add %x, 1\nfadd %a, %a", { x = x }))
    -- CHECK-LABEL: define i32 @built
    -- CHECK-NEXT: entry:
    -- CHECK-NEXT: [[SLOT:%[0-9]+]] = alloca [4 x i32]
    -- CHECK-NEXT: [[P:%[0-9]+]] = getelementptr inbounds [4 x i32], {{.*}} [[SLOT]], {{.*}} 2
    -- CHECK-NEXT: [[SUM:%[0-9]+]] = add nsw i32 %x, 1
    -- CHECK-NEXT: store i32 [[SUM]], {{.*}} [[P]], align 4
    -- CHECK-NEXT: [[V:%[0-9]+]] = load volatile i32, {{.*}} [[P]]
    local p = b:getelementptr("[4 x i32]", b:alloca("[4 x i32]"), { 0, 2 }, "inbounds")
    b:store(b:add(x, 1, "nsw"), p, 4)
    local value = b:load("i32", p, 4, "volatile")
    -- CHECK-NEXT: sitofp i32 [[V]] to float
    -- CHECK-NEXT: call float @llvm.fabs.f32(
    -- CHECK: shufflevector <4 x float> {{.*}} zeroinitializer
    -- CHECK-NEXT: extractelement <4 x float> {{.*}} 3
    b:extractelement(b:splat(b:call("llvm.fabs", { b:sitofp(value, "float") }), 4), 3)
    -- CHECK-NEXT: atomicrmw add {{.*}} [[P]], i32 %x seq_cst
    -- CHECK-NEXT: cmpxchg {{.*}} [[P]], i32 %x, i32 0 acquire monotonic
    -- CHECK-NEXT: extractvalue { i32, i1 } {{.*}}, 1
    -- CHECK-NEXT: fence release
    b:atomicrmw("add", p, x, "seq_cst")
    local swapped = b:extractvalue(b:cmpxchg(p, x, 0, "acquire"), 1)
    b:fence("release")
    -- CHECK-NEXT: br i1
    -- CHECK: [[TRIPLE:%[0-9]+]] = mul i32 %x, 3
    -- CHECK: [[COUNT:%[0-9]+]] = phi i32 [ [[TRIPLE]], %{{.*}} ], [ 7, %{{.*}} ]
    local count = b:if_then(swapped, function(arm) return arm:mul(x, 3) end,
        function() return 7 end)
    -- CHECK: [[I:%[0-9]+]] = phi i32 [ 0,
    -- CHECK-NEXT: icmp ult i32 [[I]], [[COUNT]]
    -- CHECK: call i32 @source(i32 [[I]])
    -- CHECK-NEXT: add nuw i32 [[I]], 1
    b:loop(count, function(body, i) body:call(module:get("source"), { i }) end)
    -- CHECK: [[SHIFTED:%[0-9]+]] = shl i32 %x, 3
    -- CHECK-NEXT: ret i32 [[SHIFTED]]
    b:ret(b:build("shl %x, log2($c)", { x = x, c = 8 }))
    t.raises("nothing can follow", b.after, b, b:block().terminator)
end
