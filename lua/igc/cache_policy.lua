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
  return release.current() > release.V1_0_12504 and platform.fact("prefers_lsc_cache")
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
})

local function is_enabled()
  if options.DisableLSCControlsForRayTracing then return false end
  return options.shader == "raytracing"
    or (metadata.get("rtInfo", "RayQueryAllocSizeInBytes") or 0) ~= 0
end

local function decide(region, access, choose)
  local key = regkey_stems[region] .. access .. "CacheCtrl"
  local control = options["Force" .. key] and options[key] or choose(region)
  if control and (math.type(control) ~= "integer" or control < -1 or control > 0xFFFFFFFF) then
    error(("the cache control of %s must be a whole number, not %s"):format(region, control), 0)
  end
  return control
end

local function decider(access, choose)
  local controls -- by region; false if the pass is off
  return llrw.pure(function(address_space, callee)
    if controls == nil then
      controls = is_enabled() and {}
      for region in pairs(controls and regkey_stems or {}) do
        controls[region] = decide(region, access, choose)
      end
    end
    return controls and controls[regions().at(address_space, callee)]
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
