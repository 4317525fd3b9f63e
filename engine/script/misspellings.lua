-- Warns of keys in platform files that look like misspellings of known ones.
--
-- A platform may hold keys for scripts that are not loaded now, so an unknown key is not enough: it
-- must also resemble a known one, and no loaded script or rule may read it. Reads are found in the
-- text, because a script may reach one only for some modules.
local host = ...

local UNIFORMITY_KEYS = {
  parameters = true, calls = true, private_address_spaces = true, uniform_allocas = true,
  divergent_switches = true, divergent_phi_booleans = true, insertelement_chains = true,
  insertvalue_chains = true, joins_outside_loops = true,
}

local texts = host.own_texts()

local function is_found(pattern)
  for _, text in pairs(texts) do
    if text:find(pattern) then return true end
  end
  return false
end

-- As `x.key` or as "key", but not where it is being assigned.
local function is_read(key)
  for _, text in pairs(texts) do
    for after in text:gmatch("[.\"']" .. key .. "%f[^%w_]()") do
      if not text:find("^[\"']?%]?%s*=[^=>]", after) then return true end
    end
  end
  return false
end

local function reads_computed_keys()
  return is_found("platform%(?%)?%s*%[%s*[%a_]") or is_found("pairs%([%w_.]*platform%(?%)?%)")
    or is_found("%.fact%(%s*[%a_]")
end

local function add_keys_read(known)
  for _, text in pairs(texts) do
    for _, pattern in ipairs { "platform%.([%a_][%w_]*)", "%.fact%s*%(?%s*[\"']([%w_]+)" } do
      for key in text:gmatch(pattern) do
        known[key] = true
      end
    end
  end
end

-- Whether each word of `part` is one of `whole`, as with short_header and short_payload_header.
local function has_words(whole, part)
  for word in part:gmatch("[^_]+") do
    if not ("_" .. whole .. "_"):find("_" .. word .. "_", 1, true) then return false end
  end
  return true
end

-- A file that sets the known key as well does not misspell it; nor does one whose child sets it.
local function hint_for(key, is_set, known)
  local absent = {}
  for name in pairs(known) do
    if is_set[name] == nil then absent[#absent + 1] = name end
  end
  local hint = host.suggest(key, absent)
  for _, name in ipairs(absent) do
    if not hint and has_words(name, key) then hint = ("did you mean '%s'?"):format(name) end
  end
  return hint
end

local function line_of(key, text)
  local position = text:find("%f[%w_]" .. key .. "[\"']?%]?%s*=")
  return position and select(2, text:sub(1, position):gsub("\n", "")) + 1
end

local function check_keys(facts, is_set, known, path, prefix)
  for key in pairs(facts) do
    local is_suspect = type(key) == "string" and not known[key] and key:find("^%a[%w_]*$")
    local hint = is_suspect and hint_for(key, is_set, known)
    if hint and not is_read(key) then
      host.warn_in_file(path, line_of(key, texts[path] or ""),
        ("nothing reads the platform's '%s%s'"):format(prefix, key), hint)
    end
  end
end

local function keys_of(layers, count)
  local keys = {}
  for i = 1, count do
    for key in pairs(layers[i].facts) do
      keys[key] = true
    end
  end
  return keys
end

-- `layers` has the chosen platform first, and `declared` is the set of keys declared so far.
return function(layers, declared)
  if reads_computed_keys() then return end
  local known = {}
  for key in pairs(declared) do
    known[key] = true
  end
  add_keys_read(known)
  for i = #layers, 1, -1 do
    local facts, path = layers[i].facts, layers[i].path
    check_keys(facts, keys_of(layers, i), known, path, "")
    if type(facts.uniformity) == "table" then
      check_keys(facts.uniformity, facts.uniformity, UNIFORMITY_KEYS, path, "uniformity.")
    end
    for key in pairs(facts) do
      if type(key) == "string" then known[key] = true end
    end
  end
end
