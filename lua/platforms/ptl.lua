return { description = "Panther Lake", extends = "lnl" }
