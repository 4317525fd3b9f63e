-- The ids that follow from the order of igc.implicit_params are those of igc.implicit_kinds.
-- RUN: cp %S/../inputs/work_items.ll in.ll
-- RUN: for r in 1.0.12504 1.0.15000 1.0.17537 2.16; do llrw run -r %s -D igc=$r in.ll; done
local kinds = require "igc.implicit_kinds"
local params = require "igc.implicit_params"

return function()
  local known = 0
  for id = 0, 70 do
    local kind = kinds.named(id)
    assert(not kind or params.of_kind(kind).id == id, kind)
    known = known + (kind and 1 or 0)
  end
  assert(known >= 19)
end
