return {
  description = "Skylake",
  extends = "icllp",
  revision = 9,
  uniform_allocas = function(chip) return chip.revision > 1 end,
}
