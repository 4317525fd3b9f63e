-- Which IGC release a module comes from. Ids, layouts and defaults differ between them.
local options = require "igc.options"

local release = { V1_0_12504 = 1, V1_0_17537 = 2, V2_16 = 3, V2_40 = 4 }

local by_name = { ["1.0.12504"] = 1, ["1.0.17537"] = 2, ["2.16"] = 3, ["2.40"] = 4 }

-- Keys of !IGCMetadata that a release introduced, newest first.
local telltales = {
  { "implicitArgInfoList", release.V2_40 },
  { "HitGroups", release.V2_16 },
  { "m_CacheControlOption", release.V1_0_17537 },
}

local function detect()
  local metadata = llrw.module:metadata("IGCMetadata")
  if not metadata then return release.V2_16 end
  for _, telltale in ipairs(telltales) do
    if llrw.find_metadata(metadata, telltale[1]) then return telltale[2] end
  end
  return release.V1_0_12504
end

local current = by_name[options.igc]

---The module's release. Later ones compare greater.
---@return integer
function release.current()
  current = current or detect()
  return current
end

---Picks from a list that has an entry for each release, oldest first.
---@generic T
---@param choices T[]
---@return T
function release.pick(choices)
  return choices[release.current()]
end

return release
