return {
  description = "Arc Alchemist, large die",
  extends = "xehp_sdv",
  fence_before_eot = function(chip) return chip.revision >= 4 end,
}
