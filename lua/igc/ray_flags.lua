-- The ray flags on which every TraceRay of the module agrees.
local known_bits = require "llrw.known_bits"
local options = require "igc.options"

local ray_flags = {}

local FLAGS_OPERAND = 4

local FLAGS = {
  { 0x001, "force_opaque" },
  { 0x002, "force_non_opaque" },
  { 0x004, "accept_first_hit" },
  { 0x008, "skip_closest_hit" },
  { 0x010, "cull_back_facing" },
  { 0x020, "cull_front_facing" },
  { 0x040, "cull_opaque" },
  { 0x080, "cull_non_opaque" },
  { 0x100, "skip_triangles" },
  { 0x200, "skip_procedural" },
  { 0x400, "two_state_opacity" },
  { 0x8000, "no_level_ascent" },
}

---@param module llrw.Module
---@return llrw.KnownBits
function ray_flags.examine(module)
  local bits = known_bits.new(32)
  if not options.whole_program or options.DisableExamineRayFlag then return bits end
  for call in module:calls("llvm.genx.GenISA.TraceRayAsyncHL") do
    local flags = call.operands[FLAGS_OPERAND]
    if not flags or flags.type ~= llrw.type("i32") then
      error(("a TraceRayAsyncHL call in @%s has no i32 flags"):format(call.func.name))
    end
    bits:merge(flags)
  end
  return bits
end

local function names_of(mask)
  local names = {}
  for _, flag in ipairs(FLAGS) do
    if mask & flag[1] ~= 0 then names[#names + 1] = flag[2] end
  end
  return #names > 0 and table.concat(names, ", ") or "none"
end

---@param module llrw.Module
function ray_flags.report(module)
  local bits = ray_flags.examine(module)
  local message = "no ray flag is known"
  if bits.zero | bits.one ~= 0 then
    message = ("ray flags set: %s; clear: %s"):format(names_of(bits.one), names_of(bits.zero))
  end
  llrw.remark(message, { known_zero = bits.zero, known_one = bits.one })
end

return ray_flags
