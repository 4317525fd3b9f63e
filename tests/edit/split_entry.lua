-- Static allocas stay in the entry block however it is split. A dynamic one keeps its place.
-- RUN: llrw run -r %s %S/split_entry.ll | FileCheck %s
return function(module)
  local enter = module:declare("void @enter()")
  local function hook(b) b:call(enter) end

  -- CHECK-LABEL: @guarded(
  -- CHECK: %slot = alloca i32
  -- CHECK-NEXT: br i1
  -- CHECK: call void @enter()
  -- CHECK: call void @after()
  -- CHECK-NEXT: store i32
  local b = llrw.builder():at_start(module:get("guarded").entry)
  b:if_then(b:load("i1", module:get("tracing")), hook)
  b:call(module:declare("void @after()"))

  -- CHECK-LABEL: @looped(
  -- CHECK: %early = alloca i32
  -- CHECK-NEXT: %late = alloca [4 x i8]
  -- CHECK-NEXT: @llvm.localescape(
  -- CHECK-NEXT: br label
  -- CHECK: store i32
  -- CHECK-NEXT: %dynamic = alloca i8, i32 %x
  llrw.builder():at_start(module:get("looped").entry):loop(3, hook)

  -- CHECK-LABEL: @split(
  -- CHECK: %slot = alloca i32
  -- CHECK-NEXT: br label %rest
  -- CHECK: rest:
  -- CHECK-NEXT: ret void
  module:get("split").entry.first:split_block("rest")
end
