-- The chosen platform's facts, with the defaults of igc/facts.lua.
local defaults = require "igc.facts"
local options = require "igc.options"
local release = require "igc.release"

local chosen = llrw.require_platform()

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

local function call_fact(name, fact)
  return release.assumed(("%s of %s"):format(name, chosen.name), "a platform file can set it",
    function(generation)
      local chip = platform.chip()
      chip.release = generation
      return fact(chip)
    end)
end

---As `llrw.fact`, with the defaults, for a platform that may extend no shipped one.
---@param name string
---@return any
function platform.fact(name)
  local fact, default = given_or_default(name), defaults[name]
  if type(fact) == "function" then
    if default == nil then return fact(platform.chip()) end
    fact = call_fact(name, fact)
  end
  if type(default) == "boolean" and fact and fact ~= true then
    require "igc.warn_once"(("%s of %s is %s, which is no boolean, and counts as true"):format(
      name, chosen.name, fact))
  end
  return fact
end

if chosen.vendor and chosen.vendor ~= "intel" then
  error(("the IGC sets need an Intel platform, which '%s' is not"):format(chosen.name), 0)
end

return platform
