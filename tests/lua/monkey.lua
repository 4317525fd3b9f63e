-- Calls the API at random, with whatever handles earlier calls gave, and ignores the errors.
local seed = llrw.option { name = "seed", default = 1 }
local steps = llrw.option { name = "steps", default = 400 }

local function split(text)
  local words = {}
  for word in text:gmatch("%S+") do
    words[#words + 1] = word
  end
  return words
end

local fields = split [[kind type name users has_uses func opcode operands block next previous callee
  called pointer value_type flags predicate ordering alignment convention location incoming
  successors is_dead reads_memory has_side_effects first terminator predecessors index params entry
  base_name linkage section initializer number text elements idom ipdom is_reachable element members
  size width result]]
local methods = split [[erase erase_and_sweep replace_uses replace_with set_operand set_callee
  set_flag move_before move_after clone add_incoming remove_incoming split_block split_edge
  replace_successor add_block remove_unreachable_blocks operand through metadata set_metadata
  metadata_names attribute add_attribute remove_attribute attributes dominates post_dominates loop
  loops known_bits pointer_uses match add_function add_global add_string declare]]
local builds = split [[add udiv fadd icmp zext bitcast select freeze alloca load store getelementptr
  call invoke phi landingpad ret br switch unreachable extractvalue insertvalue shufflevector splat
  extractelement atomicrmw cmpxchg va_arg resume indirectbr before after at_start at_end]]
local plain = { 0, 1, 2, -1, 1.5, true, "i32", "i8*", "<2 x i32>", "{i32, i1}", "void (i32)", "nsw",
  "eq", "add", "seq_cst", "dbg", "range", "prof", "tbaa", "llvm.loop", "llvm.ident", "nounwind",
  "internal", "llvm.ctpop", "llvm.memset", "f", "%r = add %x, $c", {}, { 1, 2 }, { "a", { 1 } } }

return function(module)
  math.randomseed(seed)
  local pool = { module }
  local function keep(item, depth)
    if type(item) == "userdata" then pool[#pool + 1] = item end
    for _, inner in pairs(type(item) == "table" and depth < 2 and item or {}) do
      keep(inner, depth + 1)
    end
  end
  for fn in module:functions() do
    keep({ fn, fn.params }, 0)
    for inst in fn:instructions() do
      keep({ inst, inst, inst.block, inst.operands }, 0)
    end
  end
  local function any(list) return list[math.random(#list)] end
  local function argument()
    local roll = math.random(10)
    if roll == 1 then return { any(pool), any(pool) } end
    return roll > 4 and any(pool) or any(plain)
  end
  local function arguments()
    return table.unpack({ argument(), argument(), argument() }, 1, math.random(0, 3))
  end

  local actions = {
    function(value) return value[any(fields)] end,
    function(value) value[any(fields)] = argument() end,
    function(value) return tostring(value) end,
    function(value) return value:is_uniform { uniform_allocas = true } end,
    function(value) return value[any(methods)](value, arguments()) end,
    function(value) return value[any(methods)](value, arguments()) end,
    function(value) return value[any(methods)](value, arguments()) end,
    function(value)
      local copy = value.func:clone("copy" .. math.random(4), { any(plain) })
      return { copy, copy.entry, copy.entry.terminator, table.unpack(copy.params) }
    end,
    function(value)
      local builder = llrw.builder(value)
      return builder[any(builds)](builder, arguments())
    end,
  }
  for _ = 1, steps do
    keep(select(2, pcall(any(actions), any(pool))), 0)
  end
end
