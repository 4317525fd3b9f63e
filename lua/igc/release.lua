-- Which IGC release a module comes from. Ids, layouts and defaults differ between them.
local releases = require "igc.releases"

-- The generations, each named after its studied release.
local release = { V1_0_12504 = 1, V1_0_17537 = 2, V2_16 = 3, V2_40 = 4 }

local all = releases.series
local find = llrw.find_metadata

-- The newest series whose key the module has, and those after it that added no key.
local function detect()
  local root = llrw.module:metadata("IGCMetadata")
  if not root then return releases.locate("2.16") end
  local compile_options = find(root, "compOpt")
  local function is_shown(series)
    return series.option and compile_options and find(compile_options, series.option, true)
      or series.key and find(root, series.key)
  end
  local newest = #all
  while newest > 1 and not is_shown(all[newest]) do
    newest = newest - 1
  end
  local found = { newest }
  for i = newest + 1, #all do
    if all[i].option or all[i].key then break end
    found[#found + 1] = i
  end
  return found
end

local candidates = releases.chosen

---The positions in `releases.series` of the series that the module may come from.
---@return integer[]
function release.candidates()
  candidates = candidates or detect()
  return candidates
end

local function span(position)
  return all[position].first .. " to " .. all[position].last
end

---The module's series in words, such as "2.31 to 2.37".
---@return string
function release.name()
  local list = release.candidates()
  return releases.option or all[list[1]].first .. " to " .. all[list[#list]].last
end

---The answer on which all candidates agree. If they do not, an error that asks for `-D igc=`.
---@generic T
---@param subject string # what is asked, for the message
---@param answer_for fun(position: integer): T
---@return T
function release.agreed(subject, answer_for)
  local list = release.candidates()
  local answer = answer_for(list[1])
  for i = 2, #list do
    if answer_for(list[i]) ~= answer then
      error(("%s differs between IGC %s and IGC %s, and %s\nhint: name the release, as in "
        .. "-D igc=%s or -D igc=%s"):format(subject, span(list[1]), span(list[i]),
        releases.option and releases.option .. " is in neither" or "the module may be from either",
        all[list[1]].last, all[list[i]].first), 0)
    end
  end
  return answer
end

---The oldest and the newest generation whose behaviour the module's release may have.
---@return integer, integer
function release.generations()
  local list = release.candidates()
  local newest = all[list[#list]]
  return all[list[1]].generation, newest.generation + (newest.is_between and 1 or 0)
end

---The module's generation: one of the constants above. Later ones compare greater.
---@return integer
function release.current()
  return (release.generations())
end

---Picks from a list that has an entry for each generation, oldest first.
---@generic T
---@param choices T[]
---@return T
function release.pick(choices)
  return choices[release.current()]
end

local has_warned = {}

---The answer for the module's generation, with a warning if its release may have another.
---@generic T
---@param subject string # what is asked, for the message
---@param remedy string # how the user can settle it
---@param answer_for fun(generation: integer): T
---@return T
function release.assumed(subject, remedy, answer_for)
  local oldest, newest = release.generations()
  local answer = answer_for(oldest)
  if newest ~= oldest and not has_warned[subject] and answer_for(newest) ~= answer then
    has_warned[subject] = true
    local before, after = releases.studied[oldest], releases.studied[newest]
    llrw.warn(("%s changed at an unknown release between IGC %s and %s; for IGC %s it is taken to "
      .. "be %s, as in %s; %s"):format(subject, before, after, release.name(), answer, before,
      remedy))
  end
  return answer
end

return release
