-- The edits that take a script. The hooks count, and the program prints the count as it ends.
math.randomseed(llrw.option { name = "seed", default = 1 })
local edits = {}

local function one_in(n) return math.random(n) == 1 end

local function calls(inst, prefix)
  return inst.callee ~= nil and inst.callee.name:sub(1, #prefix) == prefix
end

function edits.rebuilds(inst)
  return one_in(calls(inst, "llvm.coro.await") and 1 or 4) and not inst.flags.musttail
end

-- Whether nothing may come before it: LLVM fixes the order in these places.
local function is_pinned(inst)
  local previous = inst.previous
  return inst.opcode == "phi" or inst.opcode == "landingpad" or inst.opcode == "alloca"
    or previous ~= nil and (previous.flags.musttail or calls(previous, "llvm.coro."))
    or calls(inst, "llvm.coro.")
end

-- The optimizer may put a coroutine's frame on the stack, and then skips these blocks.
local function handles_frame(block)
  for call in block:instructions("call", "invoke") do
    if calls(call, "_Znwm") or calls(call, "_ZdlPv") then return true end
  end
end

local function define_hook(module, hits)
  local hook = module:add_function("hook", "void ()")
  local b = llrw.builder(hook:add_block("entry"))
  b:atomicrmw("add", hits, 1, "monotonic")
  b:ret()
  return hook
end

-- Gives a call a landing pad that only passes the exception on.
local function rethrow(call)
  local fn = call.func
  if call.opcode ~= "call" or call.flags.musttail or calls(call, "llvm.") or not fn.personality then
    return
  end
  local b = llrw.builder(fn:add_block("rethrow"))
  local pad = b:landingpad("{ i8*, i32 }")
  b:resume(pad)
  call:make_invoke(pad.block)
end

-- The hook also runs before main. A cast to address space 1 changes nothing on the host.
local function edit_globals(module, hits, hook)
  module:add_to_list("llvm.global_ctors", hook, 200)
  module:add_to_list("llvm.used", hits)
  hits.visibility, hook.unnamed_addr = "hidden", true
  for global in module:globals() do
    if global.linkage == "internal" and not global.thread_local and one_in(3) then
      global.addrspace = 1
    end
  end
end

local function instruction_edits(hits, hook)
  return {
    function(inst)
      if not inst.is_terminator then inst:replace_with(inst:clone()) end
    end,
    function(inst) inst:split_block("rest") end,
    function(inst) inst:expand_constants() end,
    function(inst)
      local loop = inst:loop()
      if loop then pcall(loop.ensure_preheader, loop) end -- unless it is entered by address
    end,
    rethrow,
    function(inst) llrw.builder(inst):call(hook) end,
    function(inst)
      local b = llrw.builder(inst)
      b:store(b:add(b:load("i32", hits), 1), hits)
    end,
    function(inst)
      local b = llrw.builder(inst)
      b:if_then(b:icmp("ne", b:load("i32", hits), -1), function(arm) arm:call(hook) end)
    end,
    function(inst)
      if inst.callee and not inst.callee.is_declaration and inst:can_inline() then inst:inline() end
    end,
    function(inst)
      if not inst.is_terminator then llrw.move_instructions({ inst }, inst) end
    end,
    function(inst)
      if inst.opcode ~= "call" or inst.flags.musttail then return end
      local names = { f = inst.called, a = inst.operands, c = inst, T = inst.type }
      inst:replace_with((llrw.builder(inst):build("call $T %f(%a...) like %c", names)))
    end,
  }
end

local function wrap(module, fn, hook)
  local wrapper = module:add_function(fn.name .. ".wrapper", fn.value_type)
  wrapper.convention = fn.convention
  local b = llrw.builder(wrapper:add_block("entry"))
  if one_in(2) then b:call(hook) end
  b:ret(b:call(fn, wrapper.params))
  fn:replace_uses(wrapper)
end

local function can_be_wrapped(fn)
  for block in fn:blocks() do
    if block.terminator.opcode == "indirectbr" then return false end
  end
  return tostring(fn.value_type) == "i32 (i32, i32)"
end

-- Reverses the parameters, passes the first through memory, and returns the result in a struct.
local function reshape(fn)
  local first, result, params = fn.params[1], fn.value_type.result, {}
  if not first or tostring(first.type) ~= "i32" or tostring(result) ~= "i32" then return end
  for i = 2, #fn.params do table.insert(params, 1, fn.params[i]) end
  table.insert(params, 1, "i32*")
  local change = {
    params = params,
    result = "{ i8, i32 }",
    thunk = true,
    at_entry = function(b, new) first:replace_uses(b:load("i32", new[1])) end,
    at_return = function(b, value)
      return b:insertvalue(llrw.constant("{ i8, i32 } zeroinitializer"), value, 1)
    end,
    before_call = function(b, call)
      local slot = llrw.builder():at_start(call.func.entry):alloca("i32")
      b:store(call:operand(1), slot)
      return { slot }
    end,
    after_call = function(b, call) return b:extractvalue(call, 1) end,
  }
  if fn:can_change_signature(change) then fn:change_signature(change) end
end

-- Moves the body to a new function, and leaves a call of that or a copy of the body.
local function hand_over(module, fn)
  local moved = module:add_function(fn.name .. ".moved", fn.value_type)
  fn:move_body_into(moved)
  if one_in(2) then return moved:clone_body_into(fn) end
  local b = llrw.builder(fn:add_block("entry"))
  b:ret(b:call(moved, fn.params))
end

function edits.edit(module)
  local defined = {}
  for fn in module:functions() do
    if not fn.is_declaration then defined[#defined + 1] = fn end
  end
  local hits = module:add_global("hits", "i32")
  local hook = define_hook(module, hits)
  local choices = instruction_edits(hits, hook)
  for _, fn in ipairs(defined) do
    -- Some functions stay as they are, so that only their callees make their attributes false.
    local rarity = ({ 3, 15, 1000 })[math.random(3)]
    local chosen = {}
    for inst in fn:instructions() do
      if one_in(rarity) and not is_pinned(inst) and not handles_frame(inst.block) then
        chosen[#chosen + 1] = inst
      end
    end
    for _, inst in ipairs(chosen) do
      if not inst.erased then choices[math.random(#choices)](inst) end
    end
    if one_in(4) then fn:expand_constants() end
    if fn.name ~= "main" and one_in(4) then fn.name = fn.name .. ".renamed" end
    if can_be_wrapped(fn) and one_in(3) then wrap(module, fn, hook) end
    if can_be_wrapped(fn) and one_in(4) then hand_over(module, fn) end
    if fn.name ~= "main" and one_in(3) then reshape(fn) end
  end
  edit_globals(module, hits, hook)
  for exit in module:get("main"):instructions("ret") do
    local b = llrw.builder(exit)
    b:call(hook)
    b:call("printf", { module:add_string("hits %u\n"), b:load("i32", hits) })
  end
  if one_in(3) then module:run_passes("always-inline") end
end

return edits
