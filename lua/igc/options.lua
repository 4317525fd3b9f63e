-- Every -D option of the IGC sets, in one place so that one set of flags serves them all.
-- Regkeys and driver switches keep IGC's own names.

---@type table<string, boolean|integer|string|nil>
local options = { igc = require("igc.releases").option }

local function declare(name, kind, default, help, choices)
  options[name] = llrw.option {
    name = name, type = kind, default = default, help = help, choices = choices,
  }
end

declare("revision", "integer", nil, "the hardware revision; 0 if unset, 9 on skl")
declare("device_id", "integer", nil, "the PCI device id, which matters on pvc")
declare("shader", "string", "opencl", "the kind of shader",
  { "opencl", "raytracing", "compute", "graphics" })

declare("DisableLSCControlsForRayTracing", "boolean", false, "set no cache controls")
for _, stem in ipairs { "RTStack", "SWHotZone", "SWStack" } do
  for _, access in ipairs { "Load", "Store" } do
    local key = stem .. access .. "CacheCtrl"
    declare("Force" .. key, "boolean", false, "use " .. key)
    declare(key, "integer", 0, "the cache control, if forced")
  end
end

declare("RequirePayloadHeader", "boolean", true, "every kernel gets the payload header")
declare("ShortImplicitPayloadHeader", "integer", -1, "0 or 1 overrides the platform")
declare("AllowShortImplicitPayloadHeader", "boolean", nil, "overrides the platform and the regkey")
declare("EnableGlobalStateBuffer", "boolean", nil, "for stack calls; on from 1.0.17537 if unset")
declare("EnableDivergentBarrierWA", "boolean", false, "handle divergent barriers")

declare("FunctionControl", "integer", 0, "1 inlines everything, so that nothing is propagated")
declare("EnableImplicitArgAsIntrinsic", "boolean", true, "subroutines read arguments by intrinsics")
declare("ForceInlineStackCallWithImplArg", "boolean", nil, "on in 1.0.12504 if unset")
declare("HasBufferOffsetArg", "boolean", true, "a kernel gets an offset for each buffer")

declare("explain_uniformity", "boolean", false, "say in remarks why an alloca is not uniform")

declare("whole_program", "boolean", false, "the module holds every shader that can trace a ray")
declare("DisableExamineRayFlag", "boolean", false, "know nothing about ray flags")

return options
