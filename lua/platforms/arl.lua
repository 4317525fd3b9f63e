-- IP 12.74 never needs the fence: extend this with `fence_before_eot = false`.
return { description = "Arrow Lake, IP 12.70 and 12.71", extends = "mtl" }
