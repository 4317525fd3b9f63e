return { description = "Iris Xe MAX", extends = "tgllp" }
