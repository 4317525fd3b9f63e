-- The cache control for a load from, or a store to, each ray-tracing region.
-- A platform file replaces a decision with `cache = { load = ..., store = ... }`.
local metadata = require "igc.metadata"
local options = require "igc.options"
local platform = require "igc.platform"
local release = require "igc.release"

local cache = {}

-- Most modules trace no rays, and need not pay for loading this.
local loaded_regions
local function regions()
  loaded_regions = loaded_regions or require "igc.regions"
  return loaded_regions
end

-- What L1 and L3 do: uncached, cached, streaming, write-through or write-back.
local L1UC_L3C_WB, L1C_WT_L3C_WB, L1S_L3C_WB, L1IAR_WB_L3C_WB = 2, 4, 6, 7

local regkey_stems = {
  RTAsyncStack = "RTStack", RTSyncStack = "RTStack", SWHotZone = "SWHotZone", SWStack = "SWStack",
}

local function prefers_lsc_cache()
  return platform.fact("prefers_lsc_cache")
    and release.assumed("whether prefers_lsc_cache counts", "a platform's cache policy can decide",
      function(generation) return generation > release.V1_0_12504 end)
end

-- Controls 8 to 10 came with 1.0.17537, for loads only.
local function last_control(access)
  return access == "load" and release.current() > release.V1_0_12504 and 10 or 7
end

-- IGC's own pass writes any number, so one that is no control is an error only inside the compiler.
local function check_control(control, where, region, access)
  if not control then return end
  if math.type(control) ~= "integer" or control < -1 or control > 0xFFFFFFFF then
    error(("%sthe cache control of %s must be a whole number, not %s"):format(
      where, region, control), 0)
  end
  if control >= 0 and control <= last_control(access) then return end
  local message = ("%s%d is no known cache control for a %s in IGC %s; those are 0 to %d"):format(
    where, control, access, release.name(), last_control(access))
  if require("igc.host").takes_edits() then error(message, 0) end
  require "igc.warn_once"(message)
end

local policy = llrw.policy("cache", {
  load = function(region)
    if region ~= "SWStack" or prefers_lsc_cache() then return L1C_WT_L3C_WB end
    return L1UC_L3C_WB
  end,
  store = function(region)
    if region ~= "SWStack" then return L1IAR_WB_L3C_WB end
    if platform.fact("fence_before_eot") then return L1S_L3C_WB end
    return prefers_lsc_cache() and L1IAR_WB_L3C_WB or L1UC_L3C_WB
  end,
}, {
  load = function(control, where, region) check_control(control, where, region, "load") end,
  store = function(control, where, region) check_control(control, where, region, "store") end,
})

local function traces_rays()
  return options.shader == "raytracing"
    or (metadata.get("rtInfo", "RayQueryAllocSizeInBytes") or 0) ~= 0
end

local function is_enabled()
  return not options.DisableLSCControlsForRayTracing and traces_rays()
end

---Warns if the module itself is the reason why no access gets a control.
function cache.warn_if_skipped()
  if options.DisableLSCControlsForRayTracing or traces_rays() then return end
  llrw.warn("no cache controls are set, since rtInfo.RayQueryAllocSizeInBytes shows that this "
    .. "module traces no rays; -D shader=raytracing sets them anyway")
end

local function decide(region, access, choose)
  local key = regkey_stems[region] .. access .. "CacheCtrl"
  if not options["Force" .. key] then return choose(region) end
  check_control(options[key], "-D " .. key .. ": ", region, access:lower())
  return options[key]
end

-- A region is decided when it is first met, so that only decisions that are used can warn.
local function decider(access, choose)
  local controls -- by region; false if the pass is off
  return llrw.pure(function(address_space, callee)
    if controls == nil then controls = is_enabled() and {} end
    if not controls then return false end
    local region = regions().at(address_space, callee)
    if regkey_stems[region] and controls[region] == nil then
      controls[region] = decide(region, access, choose)
    end
    return controls[region]
  end)
end

---@type fun(address_space: integer, callee: llrw.Value?): integer|false|nil
cache.load_at = decider("Load", policy.load)

---@type fun(address_space: integer, callee: llrw.Value?): integer|false|nil
cache.store_at = decider("Store", policy.store)

---@param pointer llrw.Value
---@return integer|false|nil
function cache.for_load(pointer) return cache.load_at(regions().locate(pointer)) end

---@param pointer llrw.Value
---@return integer|false|nil
function cache.for_store(pointer) return cache.store_at(regions().locate(pointer)) end

return cache
