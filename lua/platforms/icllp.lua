require "igc.facts" -- what an Intel platform may state, and the defaults
require "igc.options"

return {
  description = "Ice Lake",
  vendor = "intel",
  chip = function() return require("igc.platform").chip() end,
  uniformity = function() return require("igc.uniformity").describe() end,
}
