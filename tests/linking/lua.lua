-- RUN: mkdir lib
-- RUN: echo 'define i32 @twice(i32 %x) { %r = shl i32 %x, 1  ret i32 %r }' >lib/more.ll
-- RUN: echo '@hits = global i32 0  define internal void @hidden() { ret void }' >>lib/more.ll
-- RUN: echo 'define void @hit(i8* %p) { store i32 1, i32* @hits  ret void }' >>lib/more.ll
-- RUN: echo 'declare void @hit(i32*) readnone  declare i32 @wanted(i32)  %T = type { i32 }' >in.ll
-- RUN: echo 'define i32 @f(i32* %p, %T %t) readnone {' >>in.ll
-- RUN: echo '  call void @hit(i32* %p) readnone  ret i32 0 }' >>in.ll
-- RUN: llrw run -I lib -r %s in.ll -o out.ll --depfile out.d
-- RUN: expect_contains lib/more.ll out.d
-- RUN: expect_contains 'ret i32 84' out.ll
-- RUN: expect_lacks 'readnone' out.ll
-- RUN: expect_lacks 'memory(none)' out.ll
llrw.import_ir("more.ll")

local function fails(text, ...)
  local ok, problem = pcall(...)
  assert(not ok and tostring(problem):find(text, 1, true), tostring(problem))
end

return function(module)
  -- A declaration gets its body, and stays the same function.
  local f, hit, wanted = module:get("f"), module:get("hit"), module:get("wanted")
  assert(module:link("hit") == hit and not hit.is_declaration and hit.linkage == "internal")
  assert(module:link("hit") == hit and module:get("hits").linkage == "linkonce_odr")
  assert(module:link("nothing") == nil and module:link("hidden") == nil and not module:get("twice"))

  local text = [[
    @zero = private constant i32 0
    declare i32 @twice(i32)
    define i32 @wanted(i32 %x) {
      %r = call i32 @twice(i32 %x)
      ret i32 %r
    }
    define internal void @second() { ret void }
  ]]
  local first, second = module:define(text)
  assert(first == wanted and first.linkage == "external" and second.name == "second")
  assert(not module:get("twice").is_declaration)

  -- A failure leaves nothing behind.
  fails("the module already defines @wanted, in line 3 of the IR", module.define, module, text)
  assert(not module:get("zero.1") and not module:get("zero.2"))
  fails("expected type, in line 2 of the IR", module.define, module, "\ndefine @g() {}")
  fails("only from the search path", llrw.import_ir, "../more.ll")
  fails("cannot find or read the IR 'none.ll'", llrw.import_ir, "none.ll")

  local exit = f.entry.terminator
  local builder = llrw.builder(exit)
  exit:set_operand(1, builder:call(wanted, { (builder:build("call @twice(i32 21)")) }))

  local i32, struct, seven = llrw.type("i32"), llrw.type("%T"), llrw.constant("i32 7")
  local iterator = module:functions()
  fails("unknown pass name 'nosuch'", module.run_passes, module, "nosuch")
  module:run_passes("cgscc(inline,instsimplify),globaldce")
  assert(module:get("f") == f and f.name == "f" and second.erased and exit.erased)
  assert(i32 == llrw.type("i32") and seven.number == 7 and llrw.type("%T") == f.params[2].type)
  fails("this handle is stale", function() return exit.opcode end)
  fails("this handle is stale", function() return struct.kind end)
  fails("this iterator is stale", iterator)

  local unfinished = f:add_block("unfinished")
  fails("LLVM's passes need valid IR", module.run_passes, module, "dce")
  unfinished:erase()
end
