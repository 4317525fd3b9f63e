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

local function region_of_call(call, callee)
  local name = callee.name:match("^llvm%.genx%.GenISA%.([^.]+)")
  if name == "InlinedData" then return call:operand(1).number == 1 and "RTGlobals" or nil end
  return by_intrinsic[name] or (release.current() >= release.V2_40 and from_2_40[name] or nil)
end

---By the pointer's own address space, or else by the call that its arithmetic starts from.
---@param pointer llrw.Value
---@return string?
function regions.of(pointer)
  by_address_space = by_address_space or read_address_spaces()
  local region = by_address_space[pointer.type.addrspace]
  if region then return region end
  local base = pointer:through("getelementptr", "bitcast", "inttoptr", "ptrtoint", "add", "or")
  local callee = base and base.callee
  return callee and region_of_call(base, callee)
end

return regions
