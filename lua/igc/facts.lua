-- The facts that an Intel platform may state, and what it has unless its file says otherwise.
local defaults = {
  vendor = "intel",
  revision = 0,
  device_id = 0,
  xe_hp_or_later = false,
  fence_before_eot = false, -- workaround 22013689345
  prefers_lsc_cache = false,
  uniform_allocas = true,
  short_payload_header = false,
  efficient_64_bit = false, -- Xe3P addressing
}

-- The policies too, so that a misspelt one is reported whichever set is loaded.
llrw.platform_keys { "cache", "implicit_args" }
for name in pairs(defaults) do
  llrw.platform_keys { name }
end

return defaults
