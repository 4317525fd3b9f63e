-- Edges and gaps that can take no new block are refused, and nothing changes.
-- RUN: llrw run -r %s %S/fixed_edges.ll -o %t
local function refused(words, ...)
  local ok, problem = pcall(...)
  assert(not ok and tostring(problem):find(words, 1, true), tostring(problem))
end

return function(module)
  local jump = module:get("jump").entry
  local a, b = table.unpack(jump.successors)
  refused("cannot be split: 'indirectbr' jumps to the address of %b", jump.split_edge, jump, b)
  refused("cannot be redirected", jump.replace_successor, jump, b, a)
  refused("cannot be redirected", jump.set_operand, jump.terminator, 3, a)
  assert(jump.successors[2] == b)
  assert(a:split_edge(b).successors[1] == b)

  local call = module:get("unwinds").entry
  local done, pad = table.unpack(call.successors)
  refused("an unwind edge cannot be split", call.split_edge, call, pad)
  refused("an unwind edge must lead", call.replace_successor, call, pad, done)
  refused("only an unwind edge", call.replace_successor, call, done, pad)

  local ret, builder = module:get("tail").entry.terminator, llrw.builder()
  refused("musttail", ret.split_block, ret)
  refused("musttail", builder.after, builder, ret.previous)
end
