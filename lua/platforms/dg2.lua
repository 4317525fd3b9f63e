return { description = "the same as dg2-g10", extends = "dg2-g10" }
