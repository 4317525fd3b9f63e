-- Each line that LLVM prints is a pattern that matches its own instruction, but for the exceptions
-- that the manual lists, and for one that is its own operand.
-- RUN: for f in %S/../fuzz/lua/{mixed,globals,funclets,debug}.ll; do \
-- RUN:     llrw run -r %s "$f" -o out.ll; done
-- RUN: ((LLVM_MAJOR < 22)) || llrw run -r %s %S/pasted_22.ll -o out.ll
local exceptions = {
  callbr = true, catchpad = true, cleanuppad = true, catchswitch = true, catchret = true,
  cleanupret = true,
}

return function(module)
  local failures, count = {}, 0
  for fn in module:functions() do
    for inst in fn:instructions() do
      local ok, found = pcall(inst.match, inst, tostring(inst))
      count = count + 1
      if not (ok and found) and not exceptions[inst.opcode] and inst.operands[1] ~= inst then
        failures[#failures + 1] = tostring(inst) .. "\n  " .. (found or "does not match")
      end
    end
  end
  assert(count > 0 and #failures == 0, table.concat(failures, "\n"))
end
