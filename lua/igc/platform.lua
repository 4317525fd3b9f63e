-- The chosen platform's facts, and what an Intel platform has unless its file says otherwise.
local options = require "igc.options"
local release = require "igc.release"

local chosen = llrw.require_platform()

local defaults = {
  revision = 0,
  device_id = 0,
  xe_hp_or_later = false,
  fence_before_eot = false, -- workaround 22013689345
  prefers_lsc_cache = false,
  uniform_allocas = true,
  short_payload_header = false,
  efficient_64_bit = false, -- Xe3P addressing
}

local platform = {}

local function given_or_default(name)
  if chosen[name] == nil then return defaults[name] end
  return chosen[name]
end

---What a fact that is a function depends on.
---@return { revision: integer, device_id: integer, release: integer }
function platform.chip()
  return {
    revision = options.revision or given_or_default("revision"),
    device_id = options.device_id or given_or_default("device_id"),
    release = release.current(),
  }
end

---As `llrw.fact`, with the defaults, for a platform that may extend no shipped one.
---@param name string
---@return any
function platform.fact(name)
  local fact = given_or_default(name)
  if type(fact) ~= "function" then return fact end
  return fact(platform.chip())
end

if chosen.vendor and chosen.vendor ~= "intel" then
  error(("the IGC sets need an Intel platform, which '%s' is not"):format(chosen.name), 0)
end

return platform
