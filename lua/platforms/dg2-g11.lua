return { description = "Arc Alchemist, small die", extends = "xehp_sdv", fence_before_eot = true }
