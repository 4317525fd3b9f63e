-- The edits that only a script can make take back promises too. A second run reads the result.
-- RUN: llrw run -r %s %S/promises.ll -o out.ll && llrw run -r %s -D check=1 out.ll -o /dev/null
local checks = llrw.option { name = "check", default = false }

local function edit(module)
  local function first(name) return module:get(name).entry.first end
  local loud = module:get("loud")
  first("retargeted"):set_callee(loud)
  module:get("replaced"):replace_uses(loud)
  llrw.builder(first("looped")):loop(module:get("looped").params[1], function() end)
  llrw.builder(first("vouched")):call(loud, { 1 })
  module:get("vouched"):add_attribute("nounwind")
  first("returns_other"):set_operand(1, module:get("returns_other").params[2])
  local block = module:get("returns_now").entry
  block.terminator:erase()
  llrw.builder(block):ret()
  first("other_argument"):set_operand(1, module:get("other_argument").params[2])
  first("made_volatile"):set_flag("volatile")
  local new = llrw.builder(first("repeats_new")):call(loud, { 1 })
  new:clone()
  new:erase()
end

local function check(module)
  local function expect(holder, has, lacks, place)
    for name in has:gmatch("%S+") do
      assert(holder:has_attribute(name, place), tostring(holder) .. " lacks " .. name)
    end
    for name in lacks:gmatch("%S+") do
      assert(not holder:has_attribute(name, place), tostring(holder) .. " has " .. name)
    end
  end
  for _, name in ipairs { "retargeted", "redirected" } do
    expect(module:get(name), "", "nounwind readnone")
    expect(module:get(name).entry.first, "", "nounwind readnone")
  end
  expect(module:get("looped"), "nounwind readnone", "willreturn mustprogress")
  expect(module:get("vouched"), "nounwind", "")
  expect(module:get("calls_vouched"), "nounwind", "readnone")
  expect(module:get("returns_other"), "", "returned", 1)
  expect(module:get("returns_now"), "", "noreturn")
  expect(module:get("other_argument").entry.first, "", "nonnull dereferenceable", 1)
  expect(module:get("made_volatile"), "", "argmemonly nosync readonly")
  expect(module:get("repeats_new"), "", "nounwind")
end

return checks and check or edit
