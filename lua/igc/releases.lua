-- IGC's releases, in series that number their implicit arguments alike, and the option `igc`.
local releases = {}

---@class igc.Series
---@field first string
---@field last string
---@field generation integer # the studied release whose behaviour it is taken to have, from 1 to 4
---@field is_between boolean? # it holds no studied release, so may behave as the next generation
---@field option string? # the key that it added under compOpt in !IGCMetadata
---@field key string? # a key that it added elsewhere in !IGCMetadata

---@type igc.Series[]
releases.series = {
  { first = "1.0.12037", last = "1.0.14101", generation = 1 },
  { first = "1.0.14207", last = "1.0.17193", generation = 1, is_between = true,
    option = "disableCustomUnsafeOpts" },
  { first = "1.0.17224", last = "2.10", generation = 2, key = "m_CacheControlOption" },
  { first = "2.11", last = "2.25", generation = 3, key = "HitGroups" },
  { first = "2.26", last = "2.28", generation = 3, is_between = true,
    option = "ForceVRTGRFCeiling" },
  { first = "2.29", last = "2.30", generation = 3, is_between = true },
  { first = "2.31", last = "2.37", generation = 3, is_between = true,
    option = "ForceGeomFFShaderSIMDMode" },
  { first = "2.38", last = "2.40", generation = 4,
    option = "VISASpillAllowed", key = "implicitArgInfoList" },
}

---The releases whose behaviour is known, by generation.
releases.studied = { "1.0.12504", "1.0.17537", "2.16", "2.40" }

-- A number that orders releases, or nil for other text. Patch levels are dropped, as are a tag's
-- prefix and a package's suffix: v2.34.4, igc-1.0.12504.6, 1.0.12504.6-1.
local function rank(text)
  local number = text:gsub("^v", ""):gsub("^igc%-", ""):gsub("[-+~].+$", "")
  local parts = {}
  for part in (number .. "."):gmatch("(.-)%.") do
    if not part:find("^%d+$") or #part > 6 then return nil end
    parts[#parts + 1] = tonumber(part)
  end
  local major, minor, build = table.unpack(parts)
  if not minor or #parts > 4 or major == 0 then return nil end
  if major == 1 then return minor == 0 and build and 1000000 + build or nil end
  return major * 1000000 + minor
end

local function warn_outside(text, comparison, nearest)
  llrw.warn(("IGC %s is %s than any release that llrw knows, and is taken for %s; its implicit "
    .. "arguments may have other ids"):format(text, comparison, nearest))
end

---The positions of the series that a release may be in: two for a build from between them.
---@param text string
---@return integer[]
function releases.locate(text)
  local wanted, all = rank(text), releases.series
  if not wanted then
    error(("the option igc cannot be '%s'\nhint: it takes a release number, such as "
      .. "1.0.12504.6 or 2.34"):format(text), 0)
  end
  for i, series in ipairs(all) do
    if wanted < rank(series.first) then
      if i > 1 then return { i - 1, i } end
      warn_outside(text, "older", series.first)
    end
    if wanted <= rank(series.last) then return { i } end
  end
  warn_outside(text, "newer", all[#all].last)
  return { #all }
end

---@type string?
releases.option = llrw.option {
  name = "igc", type = "string",
  help = "the IGC release, such as 1.0.12504 or 2.34; told from the module if unset",
}

---The positions in `releases.series` that the option allows, if it is given.
---@type integer[]?
releases.chosen = releases.option and releases.locate(releases.option)

return releases
