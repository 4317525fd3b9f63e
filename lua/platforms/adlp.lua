return { description = "Alder Lake-P", extends = "tgllp" }
