return { description = "Tiger Lake", extends = "icllp" }
