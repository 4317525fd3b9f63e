return { description = "Battlemage", extends = "xehp_sdv", prefers_lsc_cache = true }
