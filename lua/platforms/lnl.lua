return { description = "Lunar Lake", extends = "bmg" }
