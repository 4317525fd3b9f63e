return { description = "Rocket Lake", extends = "tgllp" }
