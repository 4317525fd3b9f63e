-- The bytes of each ray payload that a shader loads and stores.
require "igc.options" -- so that the flags of the other IGC sets are accepted

local payload_uses = {}

---@param module llrw.Module
function payload_uses.report(module)
  for call in module:calls("llvm.genx.GenISA.PayloadPtr") do
    local uses, escape = call:pointer_uses()
    local listed, count = {}, { load = 0, store = 0 }
    for i, use in ipairs(uses) do
      listed[i] = { kind = use.kind, first = use.first, last = use.last }
      count[use.kind] = count[use.kind] + 1
    end
    local message = ("payload loads: %d, stores: %d"):format(count.load, count.store)
    if escape then
      message = ("%s; not analyzable because of %s"):format(message, escape.opcode)
    end
    llrw.remark(message, { analyzable = not escape, uses = listed }, call)
  end
end

return payload_uses
