local coverage = {}

-- A builder for code that runs just when control goes from one block to the other, or nil where
-- LLVM has no such place: on a shared edge to a pad, or one that is taken by address.
local function on_edge(from, to)
  if not from or #to.predecessors == 1 and to.terminator.opcode ~= "catchswitch" then
    return llrw.builder():at_start(to)
  elseif #from.successors == 1 and from.terminator.opcode == "br" then
    return llrw.builder(from)
  end
  local can_split, middle = pcall(from.split_edge, from, to)
  if not can_split then return nil end
  from:replace_successor(to, middle) -- the other cases of a switch
  return llrw.builder(middle)
end

-- Blocks are numbered from 1, and the edge into the function comes from 0.
local function list_edges(fn, edges)
  local name, numbers, count = llrw.module:add_string(fn.name), {}, 0
  for block in fn:blocks() do
    count = count + 1
    numbers[block] = count
  end
  local function add(from, to, location)
    local row = { 0, name, numbers[from] or 0, numbers[to], location and location.line or 0 }
    edges[#edges + 1] = { from = from, to = to, row = row }
  end
  add(nil, fn.entry, fn.location)
  for block in fn:blocks() do
    local seen = {}
    for _, successor in ipairs(block.successors) do
      if not seen[successor] then add(block, successor, block.terminator.location) end
      seen[successor] = true
    end
  end
end

local function add_private(module, name, value)
  local global = module:add_global(name, value.type)
  global.initializer, global.linkage = value, "private"
  return global
end

---Gives the module a table of its edges, and a constructor that hands it to the runtime.
---@param module llrw.Module
function coverage.instrument(module)
  local edges, builders, rows = {}, {}, {}
  for fn in module:functions() do
    if fn.entry and fn.linkage ~= "available_externally" and not fn:has_attribute("naked") then
      list_edges(fn, edges)
    end
  end
  for _, edge in ipairs(edges) do
    local b = on_edge(edge.from, edge.to)
    if b then
      builders[#builders + 1] = b
      rows[#rows + 1] = edge.row
    end
  end
  if #rows == 0 then return end

  local edge = module:add_struct("edge_coverage.edge", { "i64", "i8*", "i32", "i32", "i32" })
  local counts = add_private(module, "edge_coverage.edges", llrw.array(edge, rows))
  for i, b in ipairs(builders) do
    local names = { T = counts.value_type, edges = counts, i = i - 1 }
    local counter = llrw.constant("getelementptr inbounds ($T, %edges, 0, $i, 0)", names)
    b:atomicrmw("add", counter, llrw.constant("i64 1"), "monotonic")
  end

  local fields = { llrw.constant("i8* null"), module:add_string(module.name), counts, #rows }
  local unit = add_private(module, "edge_coverage.unit",
    llrw.aggregate("{ i8*, i8*, i8*, i64 }", fields))
  local start = module:add_function("edge_coverage.start", "void ()")
  local b = llrw.builder(start:add_block("entry"))
  b:call(module:declare("void @edge_coverage_register(i8*) nounwind"), { unit })
  b:ret()
  start.linkage = "internal"
  module:add_to_list("llvm.global_ctors", start, 1)
end

return coverage
