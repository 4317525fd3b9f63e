return { description = "Broadwell", extends = "skl", revision = 0, uniform_allocas = false }
