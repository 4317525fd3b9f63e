return { description = "Broadwell", extends = "skl", revision = 0 }
