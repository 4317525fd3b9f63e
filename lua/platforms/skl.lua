return { description = "Skylake", extends = "icllp", revision = 9 }
