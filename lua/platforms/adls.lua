return { description = "Alder Lake-S", extends = "tgllp" }
