-- Calls the API at random and ignores the errors. Most arguments are of the right sort, so that
-- calls get past the first check; a few are anything at all.
local seed = llrw.option { name = "seed", default = 1 }
local trace = llrw.option { name = "trace", default = false }
local random = math.random
llrw.import_ir("library.ll")

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do
    list[#list + 1] = word
  end
  return list
end

local function any(list) return list[random(math.max(#list, 1))] end

local choices = {
  name = words [[a b new small work key llvm.used llvm.compiler.used llvm.global_ctors llvm.ctpop
    llvm.ctlz.i32 llvm.trap llvm.memset llvm.assume llvm.mine llvm.dbg.value 0 a"b]],
  type = { "i1", "i8", "i32", "i32", "i64", "float", "double", "i8*", "i32*", "<2 x i32>", "void",
    "<vscale x 2 x i32>", "{i32, i1}", "{i8*, i32}", "[2 x i32]", "{}", "label", "token",
    "metadata", "void ()", "i32 (i32)", "void (i32, ...)", "i8 addrspace(1)*" },
  number = { 0, 0, 1, 1, 2, 3, 4, 8, -1, 1 << 31, 1 << 32, 1 << 40, 1.5, true, false },
  literal = { "i8* null", "i32* null", "i8* poison", "i32 undef", "i64 0", "i64 8", "i32 1",
    "float 2.5", "<2 x i32> zeroinitializer", "i8 0", "[2 x i32] [i32 1, i32 2]" },
  expression = { "ptrtoint (%x to i64)", "bitcast (%x to $T)", "addrspacecast (%x to $T)",
    "getelementptr inbounds ($T, %x, 1)", "add (i32 ptrtoint (%x to i32), 1)", "no_cfi(%x)",
    "udiv (i32 1, ptrtoint (%x to i32))", "icmp ult (%x, %y)", "dso_local_equivalent(%x)",
    "ptrauth (%x, 0)", "$T [%x, %y]", "<2 x i32> <ptrtoint (%x to i32), 1>", "token none" },
  word = words "default hidden protected localexec initialexec any largest nodeduplicate",
  list = words "llvm.used llvm.compiler.used llvm.global_ctors llvm.global_dtors",
  triple = { "", "x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "amdgcn-amd-amdhsa" },
  layout = { "", "e-p:32:32", "E-i64:64", "A5", "P1", "G1", "ni:1", "p:0", "x" },
  question = words "preheader ensure_preheader ensure_preheader latches exits exiting_blocks",
  flag = words [[nsw nuw exact volatile inbounds fast tail musttail notail atomic disjoint nneg
    weak]],
  predicate = words "eq ult sgt oeq uno add xchg fadd",
  ordering = words "unordered monotonic acquire release acq_rel seq_cst",
  linkage = words [[external available_externally linkonce linkonce_odr weak weak_odr appending
    internal private extern_weak common]],
  convention = words "ccc fastcc coldcc spir_kernel amdgpu_kernel x86_intrcc swifttailcc tailcc",
  opcode = words "add call load phi br bitcast getelementptr",
  attribute = { "nounwind", "noinline", "optnone", "readnone", "nonnull", "align 8", "immarg",
    "naked", "byval(i32)", "sret(i32)", "returned", "swifterror", "inalloca(i32)", "allocsize(0)",
    "builtin", "alignstack(8)", "align 4096", "speculatable", "dereferenceable(4)",
    "preallocated(i32)", "elementtype(i32)", "zeroext", '"a"="b"', '"frame-pointer"="x"',
    "vscale_range(1,2)", "" },
  place = { "result", 1, 2 },
  attachment = words [[dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias
    nontemporal llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null align
    make.implicit unpredictable invariant.group llvm.loop type section_prefix absolute_symbol
    callees associated irr_loop llvm.access.group callback llvm.preserve.access.index
    vcall_visibility noundef annotation nosanitize func_sanitize exclude memprof callsite kcfi_type
    pcsections DIAssignID mmra coro.outside.frame noalias.addrspace callee_type nofree captures
    alloc_token implicit.ref srcloc heapallocsite mine]],
  named = words [[llvm.module.flags llvm.module.flags llvm.ident llvm.dbg.cu llvm.dbg.x mine 0
    llvm.commandline llvm.linker.options llvm.dependent-libraries llvm.errno.tbaa
    nvvm.annotations]],
  label = { "branch_weights", "function_entry_count", "VP", "unknown", "wchar_size", "PIC Level",
    "CG Profile", "Debug Info Version", "Linker Options", "SemanticInterposition", "kernel",
    "address", "llvm.loop.unroll.count", "Objective-C Garbage Collection", "ProfileSummary", "x" },
  pattern = { "%r = add %x, $c", "%r = call @work(...)", "%r = load $T, %p", "%r = phi ...",
    "%r = add %x, _ where known_zeros(%x) == 0", "%r = add %x, %y where never_poison(%y)",
    "%r = icmp $p %x, _ where known_ones(%x) != 1", "ret %x where known_zeros(%x) == 0" },
  code = { "%a = add %x, 1", "call @work(%x)", "store %x, %y", "call @llvm.assume(true)",
    "%a = freeze %x\nselect true, %a, %y", "load i32, %x, !range !{i32 0, i32 4}", "phi $T" },
  declaration = { "void @note(i32) nounwind", "i32 @work(i32)", "void @llvm.trap()", "i8 @key()" },
  ir = { "define i32 @work(i32 %x) { ret i32 %x }", "define internal void @small() { ret void }",
    "@key = private global i8 0", "declare i32 @a(i32)  @p = global i32 (i32)* @a", "define i8 @" },
  pipeline = { "dce", "inline,globaldce", "strip", "mem2reg,simplifycfg", "nosuch" },
  field = words [[kind type name users has_uses has_one_use func opcode operands block next previous
    callee called pointer value_type flags predicate ordering alignment convention location incoming
    successors is_dead reads_memory writes_memory has_side_effects first terminator predecessors
    index params entry base_name linkage section initializer read_only number unsigned text elements
    idom ipdom is_reachable is_declaration is_zero callees callers thread_local visibility dso_local
    unnamed_addr comdat comdat_kind addrspace personality demangled]],
  measure = words [[kind name addrspace width length size store_size alignment element members
    result]],
}

-- Each row is the sort of the receiver, a method or `field=`, and the sorts of the arguments. `?`
-- marks one that is often left out, and `*` a list.
local calls = {}
for row in ([[
  instruction erase; instruction erase_and_sweep; block erase; global erase; global erase
  instruction replace_uses peer; argument replace_uses peer; instruction replace_with peer
  global replace_uses peer; global replace_uses peer; global replace_uses null
  instruction set_operand number value; instruction set_callee function; instruction operand number
  instruction set_flag flag number?; instruction move_before near; instruction move_after near
  instruction clone near?; function clone name type*?; instruction split_block name?
  instruction add_incoming peer near; instruction remove_incoming near; block split_edge near
  block replace_successor near near; function add_block name? block?
  function remove_unreachable_blocks; value through opcode opcode?
  value name= name; global name= name; global name= empty; global linkage= linkage
  global linkage= linkage; global section= name?; global initializer= constant?
  global read_only= number; holder alignment= number; holder convention= convention
  instruction predicate= predicate; holder metadata attachment; holder metadata_names
  holder set_metadata attachment node?; holder set_metadata attachment node
  instruction set_metadata attachment node; global set_metadata attachment node node?
  module metadata named; module set_metadata named node*?; module set_metadata named flags
  module metadata_names; holder add_attribute attribute place?; argument add_attribute attribute
  holder remove_attribute attribute place?; holder attributes place?; holder attribute attribute
  value dominates near; block post_dominates near; block loop; function loops; value known_bits
  value pointer_uses; value is_uniform description; value why_divergent description
  instruction match pattern; function find pattern; module find pattern; module calls name
  module add_function name type; module add_global name type number?; module add_string name number?
  module declare declaration; module get name
  function change_signature change; function change_signature change; instruction can_inline
  function can_change_signature change?; call inline; call inline
  function clone_body_into target map?; function move_body_into target map?
  instruction clone_instructions instruction map?; instruction move_instructions instruction map?
  module link name; module define ir; module run_passes rare_pipeline
  module bottom_up; loop question; llrw constant expression operands; llrw array type member*
  llrw aggregate type member*; module add_struct name type*? number?; struct set_body type*
  instruction expand_constants global?; function expand_constants global?
  global thread_local= word?; global thread_local= number; global visibility= word
  global dso_local= number; global unnamed_addr= number; global local_unnamed_addr= number
  global comdat= name?; global comdat_kind= word; global addrspace= number
  function personality= function?; call make_invoke pad; instruction location= location
  module triple= triple; module data_layout= layout; module list_entries list
  module add_to_list list global; module add_to_list list global* number? global?
  module remove_from_list list global; value may_alias peer number?; value must_alias peer
  instruction may_write_to near; instruction may_read_from near; instruction may_overlap near
  value float_classes
  builder add near peer flag?; builder udiv near peer; builder fadd near peer flag?
  builder icmp predicate near peer; builder fcmp predicate near peer; builder fneg near
  builder zext near type; builder bitcast near type; builder ptrtoint near type
  builder addrspacecast near type; builder select number near peer; builder freeze near
  builder alloca type near?; builder load type near number? flag?; builder store near near number?
  builder getelementptr type near number* flag?; builder va_arg near type; builder fence ordering
  builder call function near*? type? flag?; builder call name near* type flag?
  builder invoke function near* near near; builder phi type pair*?
  builder landingpad type constant*?
  builder ret near?; builder br near; builder br number near near; builder switch near near pair*
  builder unreachable; builder resume near; builder indirectbr near near*
  builder extractvalue near number; builder insertvalue near near number; builder splat near number
  builder extractelement near number; builder insertelement near near number
  builder shufflevector near peer number*; builder atomicrmw predicate near near ordering
  builder cmpxchg near near peer ordering ordering?; builder build code bindings
  builder if_then number fill? fill?; builder loop number fill; builder after near
  builder at_start near; builder at_end near
]]):gmatch("[^;\n]*%w[^;\n]*") do
  calls[#calls + 1] = words(row)
end

local pools = { value = {}, global = {}, holder = {}, special = {} }
local known, receiver, last = {}, nil, nil

local function add(sort, item)
  pools[sort] = pools[sort] or {}
  table.insert(pools[sort], item)
end

local function keep(item, depth)
  if type(item) == "table" and depth < 3 then
    for _, inner in pairs(item) do keep(inner, depth + 1) end
  elseif getmetatable(item) == "node" then
    add("special", item)
  elseif getmetatable(item) == "value" and not item.erased and not known[item] then
    known[item] = true
    add("value", item)
    if item.kind ~= "global" then add(item.kind, item) end
    if item.linkage then add("global", item) end
    if item.linkage or item.kind == "instruction" then add("holder", item) end
  end
end

local function value_where(fits)
  local value
  for _ = 1, 30 do
    value = any(pools.value)
    if not value.erased and fits(value) then break end
  end
  return value
end

local make, call_one

-- Its callbacks mostly do their job, and now and then anything else as well.
local function make_change(fn)
  local params, added, dropped = {}, {}, {}
  for _, param in ipairs(fn.params) do
    table.insert(random(3) == 1 and dropped or params, param)
  end
  for _ = 1, random(0, 2) do
    local item = random(2) == 1 and table.remove(params) or make "type"
    table.insert(params, random(#params + 1), item)
  end
  for _, param in ipairs(params) do
    if type(param) == "string" then added[#added + 1] = param end
  end
  local function value_of(b, value_type)
    while random(10) == 1 do pcall(call_one) end
    if tostring(value_type) == "void" then return nil end
    return b:freeze(llrw.constant("$T poison", { T = value_type }))
  end
  local old_result = fn.value_type.result
  local change = { params = params, thunk = random(2) == 1 }
  if random(3) == 1 then
    change.result = make "type"
    function change.at_return(b) return value_of(b, change.result) end
    function change.after_call(b) return value_of(b, old_result) end
  end
  function change.at_entry(b)
    for _, param in ipairs(dropped) do param:replace_uses(value_of(b, param.type)) end
  end
  function change.before_call(b)
    local arguments = {}
    for i, value_type in ipairs(added) do arguments[i] = value_of(b, value_type) end
    return arguments
  end
  if random(6) == 1 then change[any { "at_entry", "at_return", "after_call", "params" }] = nil end
  return change
end

local makers = {
  module = function() return llrw.module end,
  -- Passes take long, and leave few handles to go on with.
  rare_pipeline = function() return random(5) == 1 and make "pipeline" or nil end,
  llrw = function() return llrw end,
  loop = function() return any(make("function"):loops()) end,
  struct = function() return llrw.module:get_struct(make "name") end,
  member = function() return make(any { "number", "number", "constant", "number*", "name" }) end,
  operands = function() return { x = make "global", y = make "constant", T = make "type" } end,
  pad = function()
    return value_where(function(v) return v.func == receiver.func and v.opcode == "landingpad" end)
      .block
  end,
  location = function()
    return random(2) == 1 and make "near?" or { line = make "number", file = make "name?" }
  end,
  empty = function() return "" end,
  description = function() return { uniform_allocas = true } end,
  near = function() return value_where(function(v) return v.func == receiver.func end) end,
  peer = function() return value_where(function(v) return v.type == last.type end) end,
  null = function() return llrw.constant("$T " .. any { "null", "poison" }, { T = last.type }) end,
  constant = function()
    return random(2) == 1 and llrw.constant(make "literal") or make "global"
  end,
  pair = function() return { make(any { "number", "near" }), make "near" } end,
  bindings = function() return { x = make "near", y = make "near", T = make "type" } end,
  flags = function() return { { random(0, 8), make "label", make "item" } } end,
  item = function()
    return make(any { "number", "number", "label", "constant", "node", "special", "nothing" })
  end,
  nothing = function() return llrw.null end,
  node = function()
    if random(8) == 1 then return make "special" end
    local node = random(4) == 1 and make("holder"):metadata(any { "tbaa", "prof", "type" }) or {}
    for _ = 1, random(0, 3) do node[random(#node + 1)] = make "item" end
    if random(8) == 1 then node[1] = node end
    return node
  end,
  call = function() return value_where(function(v) return v.callee and v.callee.entry end) end,
  target = function()
    if random(3) == 1 then return make "function" end
    return llrw.module:add_function("target" .. random(1000), receiver.value_type)
  end,
  map = function()
    local map = {}
    for _ = 1, random(0, 4) do
      last = any(receiver.params or receiver.operands or {}) or make "value"
      map[last] = make(any { "peer", "peer", "null" })
    end
    return map
  end,
  change = function() return make_change(receiver) end,
  fill = function()
    return function(builder)
      return random(4) == 1 and builder:unreachable() or builder:freeze(make "near")
    end
  end,
}

function make(sort)
  if sort:sub(-1) == "?" then return random(2) == 1 and make(sort:sub(1, -2)) or nil end
  if sort == "triple" then return any(choices.triple) end -- opt refuses an unknown one
  if random(40) == 1 then return make(any { "value?", "number?", "name", "type", "value*" }) end
  if sort:sub(-1) == "*" then
    local list = {}
    for i = 1, random(0, 3) do list[i] = make(sort:sub(1, -2)) end
    return list
  end
  if makers[sort] then return makers[sort]() end
  return any(choices[sort] or pools[sort] or {})
end

local function show(item, depth)
  if type(item) ~= "table" then return tostring(item) end
  local parts = {}
  for key, inner in pairs(depth < 3 and item or {}) do
    parts[#parts + 1] = key .. "=" .. show(inner, depth + 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

function call_one()
  local row, arguments = any(calls), {}
  receiver = make(row[1] == "builder" and any { "instruction", "instruction", "block" } or row[1])
  last = receiver
  for i = 3, #row do
    arguments[i - 2] = make(row[i])
    if row[i] == "near" then last = arguments[i - 2] end
  end
  if trace then print("call " .. row[2], receiver, show(arguments, 0)) end
  local self = row[1] == "builder" and llrw.builder(receiver) or receiver
  if row[2]:find("_instructions$") then -- functions of llrw, which take a list
    return llrw[row[2]]({ self, random(2) == 1 and self.next or nil }, arguments[1], arguments[2])
  end
  if row[1] == "llrw" then return llrw[row[2]](table.unpack(arguments, 1, #row - 2)) end
  if row[1] == "loop" then return self[make "question"](self) end
  if row[2]:sub(-1) == "=" then
    self[row[2]:sub(1, -2)] = arguments[1]
    return
  end
  local result = self[row[2]](self, table.unpack(arguments, 1, #row - 2))
  return type(result) == "function" and result() or result
end

local function read_one()
  local value, field = any(pools.value), any(choices.field)
  if trace then print("call read", value, field) end
  keep(value[field], 0)
  if random(20) == 1 then llrw.warn("read", value) end
  return tostring(value), value.type[any(choices.measure)]
end

local function erase_body()
  local fn = any(pools["function"])
  if trace then print("call erase_body", fn) end
  for _ = 1, 3 do
    for inst in fn:instructions() do pcall(inst.erase, inst) end
    for block in fn:blocks() do pcall(block.erase, block) end
  end
end

return function(module)
  math.randomseed(seed)
  keep(module:get("alias"), 0)
  keep(module:get("chosen"), 0)
  for global in module:globals() do
    keep({ global, global.initializer, global:metadata("dbg") }, 0)
  end
  for fn in module:functions() do
    keep({ fn, fn.params, fn:metadata("dbg") }, 0)
    for inst in fn:instructions() do
      keep({ inst, inst.block, inst.operands, inst:metadata("dbg") }, 0)
    end
  end
  -- Short runs tend to leave a valid module, and long ones reach the states in between.
  for _ = 1, any { 5, 10, 15, 20, 30, 50, 100, 1500 } do
    local roll = random(150)
    local ok, result = pcall(roll == 1 and erase_body or roll < 40 and read_one or call_one)
    if trace then print("call " .. (ok and "done" or "refused")) end
    if ok then keep(result, 0) end
  end
end
