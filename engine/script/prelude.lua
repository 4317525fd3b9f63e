-- The parts of the `llrw` table that are simpler in Lua; platforms.lua has the rest of them.
-- It returns the functions that the engine calls.
-- luacheck: globals llrw
local host = ...
local fail = host.fail
local engine = {}

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = tostring(key)
  end
  return keys
end

local function fail_unknown(message, name, known, otherwise)
  local hint = host.suggest(name, known) or otherwise
  fail(message .. (hint and "\nhint: " .. hint or ""))
end

-- Options

local options = {}
local truth = { ["1"] = true, ["true"] = true, on = true, yes = true,
                ["0"] = false, ["false"] = false, off = false, no = false }
local readers = {
  boolean = function(text) return truth[text:lower()] end,
  integer = function(text)
    return math.type(tonumber(text)) == "integer" and tonumber(text) or nil
  end,
  number = tonumber,
  string = tostring,
}
local wanted = { boolean = "0, 1, false or true", integer = "a whole number", number = "a number" }

local function type_of(value)
  return math.type(value) == "integer" and "integer" or type(value)
end

local function read_option(spec, kind, text)
  local value = readers[kind](text)
  if value == nil then
    fail(("the option %s takes %s, not '%s'"):format(spec.name, wanted[kind], text))
  end
  for _, choice in ipairs(spec.choices or { value }) do
    if choice == value then return value end
  end
  fail(("the option %s cannot be '%s'\nhint: it takes %s"):format(
    spec.name, text, table.concat(spec.choices, ", ")))
end

function llrw.option(spec)
  if type(spec) ~= "table" or type(spec.name) ~= "string" then
    fail('an option is declared as llrw.option{ name = "...", type = "integer", default = 0 }')
  end
  local kind = spec.type or type_of(spec.default)
  if not readers[kind] then
    fail("the type of an option is boolean, integer, number or string")
  end
  local given = type_of(spec.default)
  if spec.default ~= nil and given ~= kind and not (kind == "number" and given == "integer") then
    fail(("the default of the option %s is no %s"):format(spec.name, kind))
  end
  if options[spec.name] and options[spec.name].type ~= kind then
    fail(("the option %s was declared before with another type"):format(spec.name))
  end
  local value = spec.default
  if host.settings[spec.name] then value = read_option(spec, kind, host.settings[spec.name]) end
  local default = spec.default == nil and "" or tostring(spec.default)
  options[spec.name] = {
    name = spec.name, type = kind, default = default, help = spec.help, value = value,
  }
  return value
end

function engine.declare_option(name, default, help)
  llrw.option { name = name, default = default, help = help }
end

local function check_declared(name, otherwise)
  if not options[name] then
    fail_unknown(("unknown option '%s'"):format(name), name, sorted_keys(options), otherwise)
  end
end

function engine.option_value(name)
  check_declared(name, "declare it: option " .. name .. " = DEFAULT")
  return options[name].value
end

local platforms = host.load_part("platforms.lua")(host, engine, sorted_keys, fail_unknown)

-- For the engine

local is_pure = {}

function llrw.pure(callback)
  is_pure[callback] = true
  return callback
end

function engine.find_function(value, path, module)
  for key in path:gmatch("[^.]+") do
    if type(value) ~= "table" or value[key] == nil then
      fail_unknown(("the Lua module '%s' has no function '%s'"):format(module, path), key,
        type(value) == "table" and sorted_keys(value) or {})
    end
    value = value[key]
  end
  if type(value) ~= "function" then
    fail(path ~= "" and ("'%s' in '%s' is no function"):format(path, module)
      or ("'%s' must return a function\nhint: end it with: return function(module) ... end")
        :format(module))
  end
  return value, is_pure[value]
end

function engine.finish_loading(asks_uniformity)
  platforms.finish_loading(asks_uniformity)
  if host.shares_settings then return end
  for name in pairs(host.settings) do
    check_declared(name, "these rules take "
      .. (next(options) and table.concat(sorted_keys(options), ", ") or "no options"))
  end
end

function engine.describe()
  local description = { platform = platforms.summary }
  for _, option in pairs(options) do
    description[#description + 1] = option
  end
  return description, platforms.is_needed
end

-- Conveniences

function llrw.suggest(name, known)
  if type(name) ~= "string" or type(known) ~= "table" then
    fail("llrw.suggest takes a name and a list of names")
  end
  return host.suggest(name, known)
end

function llrw.builder(...)
  llrw.builder = host.load_part("builder.lua")(host)
  return llrw.builder(...)
end

local change_signature
function host.value_methods.change_signature(fn, change)
  change_signature = change_signature or host.load_part("signature.lua")(host)
  return change_signature(fn, change)
end

local function find(next_function, pattern)
  local next_instruction = function() end
  return function()
    while true do
      local inst = next_instruction()
      if inst then
        local captures = inst:match(pattern)
        if captures then return inst, captures end
      else
        local scope = next_function()
        if not scope then return end
        next_instruction = scope:instructions(host.root_opcodes(pattern))
      end
    end
  end
end

function host.module_methods.find(module, pattern)
  return find(module:functions(), pattern)
end

function host.value_methods.find(scope, pattern)
  local scopes = { scope }
  return find(function() return table.remove(scopes) end, pattern)
end

-- Lua's own would close a failed coroutine with the instruction limit switched off.
local create, resume = coroutine.create, coroutine.resume
local function pass_on(ok, ...)
  if not ok then error((...), 0) end
  return ...
end
function coroutine.wrap(body) -- luacheck: ignore 122
  local thread = create(body)
  return function(...) return pass_on(resume(thread, ...)) end
end

-- A stable merge sort. Lua's own picks pivots by the clock, so equal items would land anywhere.
local function ascending(a, b)
  return a < b
end
local move, min = table.move, math.min
function table.sort(list, less) -- luacheck: ignore 122
  if type(list) ~= "table" or (less ~= nil and type(less) ~= "function") then
    fail("table.sort takes a table and, optionally, a function")
  end
  less = less or ascending
  local count, width, left = #list, 1, {}
  while width < count do
    for first = 1, count - width, 2 * width do
      move(list, first, first + width - 1, 1, left)
      local i, j, last = 1, first + width, min(first + 2 * width - 1, count)
      for to = first, last do
        if i > width then break end
        if j <= last and less(list[j], left[i]) then
          list[to], j = list[j], j + 1
        else
          list[to], i = left[i], i + 1
        end
      end
    end
    width = 2 * width
  end
end

return engine
