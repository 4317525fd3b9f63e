local release = require "igc.release"

return {
  description = "Ponte Vecchio",
  extends = "xehp_sdv",
  device_id = 0x0BD0,
  short_payload_header = function(chip) return chip.release >= release.V2_40 end,
  fence_before_eot = function(chip)
    local stepping = chip.revision & 7
    return chip.release > release.V1_0_12504
      and stepping >= 3 and stepping <= 6 and chip.device_id < 0x0BE5
  end,
}
