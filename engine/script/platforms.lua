-- Platforms: loading one and those that it extends, its facts, and its policies.
-- The prelude runs this, and it adds its own functions to those that the engine calls.
-- luacheck: globals llrw
local host, engine, sorted_keys, fail_unknown = ...
local fail = host.fail
local platforms = { is_needed = false }

local layers = {} -- the chosen platform's table, then those that it extends
local declared = { extends = true, name = true, description = true, chip = true, uniformity = true }

local function platform_list()
  return "the platforms are " .. table.concat(host.platform_names(), ", ")
end

local function merge(into, from, depth)
  for key, value in pairs(from) do
    if type(value) == "table" and rawlen(value) == 0 and not getmetatable(value) and depth < 16 then
      local base = type(into[key]) == "table" and into[key] or {}
      into[key] = merge(merge({}, base, depth + 1), value, depth + 1)
    else
      into[key] = value
    end
  end
  return into
end

function engine.choose_platform(chosen)
  local name, child, seen = chosen, nil, {}
  while name do
    local facts, path = host.load_platform(name, child)
    if not path then
      local hint = host.suggest(name, host.platform_names())
      fail(("unknown platform '%s'%s\nhint: %s%s"):format(
        name, child and ", which " .. child .. " extends" or "",
        hint and hint .. " " or "", platform_list()))
    elseif type(facts) ~= "table" or (facts.extends and type(facts.extends) ~= "string") then
      fail(path .. ': a platform file returns a table, such as { extends = "NAME" }')
    elseif seen[facts] then
      fail(path .. ": this platform extends itself")
    end
    seen[facts] = true
    layers[#layers + 1] = { facts = facts, path = path }
    name, child = facts.extends, path
  end
  if not chosen then return end
  llrw.platform, platforms.summary = {}, layers[1].facts.description
  for i = #layers, 1, -1 do
    merge(llrw.platform, layers[i].facts, 0)
  end
  llrw.platform.name = layers[1].facts.name or chosen:match("([^/]*)%.lua$") or chosen
end

function llrw.require_platform()
  platforms.is_needed = true
  if not llrw.platform and not host.only_checking then
    fail("these rules need a platform; choose one with --platform\nhint: " .. platform_list())
  end
  return llrw.platform or {}
end

function llrw.fact(path)
  local platform = llrw.require_platform()
  local value = platform
  for key in path:gmatch("[^.]+") do
    if type(value) ~= "table" then return nil end
    value = value[key]
  end
  if type(value) ~= "function" then return value end
  return (value(platform.chip and platform.chip()))
end

engine.fact, engine.require_platform = llrw.fact, llrw.require_platform

function llrw.platform_keys(keys)
  if type(keys) ~= "table" then fail("llrw.platform_keys takes a list of names") end
  for _, key in ipairs(keys) do
    declared[tostring(key)] = true
  end
end

local function first_answer(replacement, inherited, check, where)
  return function(...)
    local answer = replacement(...)
    if answer == nil then return inherited(...) end
    if check then check(answer, where, ...) end
    return answer
  end
end

function llrw.policy(name, defaults, checks)
  llrw.platform_keys { name }
  local policy = merge({}, defaults, 16)
  for i = #layers, 1, -1 do
    local replacements, path = layers[i].facts[name] or {}, layers[i].path
    if type(replacements) ~= "table" then
      fail(("%s: '%s' must be a table of functions"):format(path, name))
    end
    for key, replacement in pairs(replacements) do
      if type(defaults[key]) ~= "function" or type(replacement) ~= "function" then
        local known = sorted_keys(defaults)
        fail_unknown(("%s: '%s.%s' replaces no policy function"):format(path, name, key),
          tostring(key), known, "the policy has the functions " .. table.concat(known, ", "))
      end
      policy[key] = first_answer(replacement, policy[key], checks and checks[key],
        ("%s: %s.%s: "):format(path, name, key))
    end
  end
  return policy
end

local function describer()
  local platform = llrw.require_platform()
  if not platform.uniformity and not host.only_checking then
    fail(("the platform '%s' does not describe what is uniform"):format(platform.name))
  end
  return platform.uniformity
end

local uniformity
function engine.uniformity()
  if not uniformity then
    uniformity = describer()
    if type(uniformity) == "function" then uniformity = uniformity(llrw.module) end
  end
  return uniformity
end

local function has_unchecked_keys(facts)
  for key in pairs(facts) do
    if not declared[key] then return true end
  end
  return type(facts.uniformity) == "table"
end

function platforms.finish_loading(asks_uniformity)
  for _, layer in ipairs(layers) do
    if has_unchecked_keys(layer.facts) then
      host.load_part("misspellings.lua")(host)(layers, declared)
      break
    end
  end
  if asks_uniformity then describer() end
end

return platforms
