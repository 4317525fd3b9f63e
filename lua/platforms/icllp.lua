-- The facts that an Intel platform may state, and their defaults, are in igc/platform.lua.
require "igc.options"

return {
  description = "Ice Lake",
  vendor = "intel",
  chip = function() return require("igc.platform").chip() end,
  uniformity = function() return require("igc.uniformity").describe() end,
}
