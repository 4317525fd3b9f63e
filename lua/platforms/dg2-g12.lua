local release = require "igc.release"

return {
  description = "Arc Alchemist, middle die",
  extends = "xehp_sdv",
  -- 1.0.12504 does not know this die, and treats it like the large one.
  fence_before_eot = function(chip)
    return chip.release > release.V1_0_12504 or chip.revision >= 4
  end,
}
