-- Which ray-tracing memory region a pointer points into.
local metadata = require "igc.metadata"
local release = require "igc.release"

local regions = {}

-- Where two share an address space, the first wins.
local with_address_space = { "RTAsyncStack", "SWHotZone", "SWStack", "RTSyncStack" }

local by_intrinsic = {
  AsyncStackPtr = "RTAsyncStack",
  SyncStackPtr = "RTSyncStack",
  SWStackPtr = "SWStack",
  ContinuationSignpost = "SWStack",
  SWHotZonePtr = "SWHotZone",
  GlobalBufferPointer = "RTGlobals",
  LocalBufferPointer = "LocalArgs",
}
local from_2_40 = { AsyncStackPtrPlaceHolder = "RTAsyncStack", KSPPointer = "LocalArgs" }

local by_address_space

local function read_address_spaces()
  local found = {}
  for _, region in ipairs(with_address_space) do
    local space = metadata.get("rtInfo", region .. "Addrspace") or -1
    found[space] = found[space] or region
  end
  return found
end

---The region of a pointer in this address space, whose arithmetic starts from a call to `callee`.
---@param address_space integer
---@param callee llrw.Value?
---@return string?
function regions.at(address_space, callee)
  by_address_space = by_address_space or read_address_spaces()
  local region = by_address_space[address_space]
  if region or not callee then return region end
  local name = callee.name:match("^llvm%.genx%.GenISA%.([^.]+)")
  if not from_2_40[name] then return by_intrinsic[name] end
  -- A release between 2.16 and 2.40 that calls such an intrinsic is new enough to know it.
  local _, newest = release.generations()
  return newest >= release.V2_40 and from_2_40[name] or nil
end

---The arguments of `regions.at` for a pointer.
---@param pointer llrw.Value
---@return integer, llrw.Value?
function regions.locate(pointer)
  local base = pointer:through("getelementptr", "bitcast", "inttoptr", "ptrtoint", "add", "or")
  return pointer.type.addrspace, base and base.callee
end

return regions
