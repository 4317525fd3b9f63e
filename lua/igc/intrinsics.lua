-- The attributes that IGC 1.0.12504 declares its intrinsics with. Once this module is loaded, an
-- intrinsic that a new call brings into the module gets them.
local by_attributes = {
  ["nounwind readnone"] = {
    "getR0", "simdLaneId", "simdSize", "imulH", "add.rtz", "mul.rtz", "fma.rtz", "uitof.rtz",
    "GetBufferPtr", "sampleLptr", "SWStackPtr", "GlobalBufferPointer", "LocalBufferPointer",
    "PayloadPtr", "InlinedData",
  },
  ["nounwind readnone noduplicate"] = { "SWHotZonePtr", "AsyncStackPtr", "SyncStackPtr" },
  ["nounwind argmemonly"] = { "intatomicrawA64" },
  ["nounwind argmemonly readonly"] = { "ldraw.indexed", "ldrawvector.indexed", "ldptr" },
  ["nounwind argmemonly writeonly"] = {
    "storeraw.indexed", "storerawvector.indexed", "typedwrite",
  },
  ["nounwind inaccessiblememonly"] = { "SetImplicitBufferPtr", "SetLocalIdBufferPtr" },
  ["nounwind convergent"] = { "memoryfence", "threadgroupbarrier" },
}

llrw.default_attributes("llvm.genx.GenISA", "nounwind")
for attributes, names in pairs(by_attributes) do
  for _, name in ipairs(names) do
    llrw.default_attributes("llvm.genx.GenISA." .. name, attributes)
  end
end

return {}
