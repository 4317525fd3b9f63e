-- The parameter that each kind of implicit argument becomes, and the intrinsic that can stand for
-- it. Unlike igc/implicit_kinds.lua this needs every id of a release, which is known up to 2.25.
local release = require "igc.release"
local releases = require "igc.releases"

local params = {}

---@class igc.Param
---@field id integer
---@field kind string
---@field name string
---@field type string
---@field intrinsic string? # the full name of the intrinsic that yields the same value
---@field describes ("parameter"|"struct")? # an explicit parameter, or a piece of a struct one

local GLOBAL, DIMENSIONS = "i8 addrspace(1)*", "<3 x i32>"
local PARAMETER, STRUCT = "parameter", "struct"
local LAST_KNOWN_SERIES = 4

-- Kind, name and type, in the order of the ids. `since` is the first series that has the kind, and
-- `get_since` the first that has its intrinsic.
local rows = {
  { "R0", "r0", "<8 x i32>", get = "R0.v8i32" },
  { "PAYLOAD_HEADER", "payloadHeader", "<8 x i32>", get = "PayloadHeader.v8i32" },
  { "GLOBAL_OFFSET", "globalOffset", DIMENSIONS, get = "GlobalOffset.v3i32", since = 4 },
  { "WORK_DIM", "workDim", "i32", get = "WorkDim.i32" },
  { "NUM_GROUPS", "numWorkGroups", DIMENSIONS, get = "NumWorkGroups.v3i32" },
  { "GLOBAL_SIZE", "globalSize", DIMENSIONS, get = "GlobalSize.v3i32" },
  { "LOCAL_SIZE", "localSize", DIMENSIONS, get = "LocalSize.v3i32" },
  { "ENQUEUED_LOCAL_WORK_SIZE", "enqueuedLocalSize", DIMENSIONS, get = "EnqueuedLocalSize.v3i32" },
  { "LOCAL_ID_X", "localIdX", "i16", get = "LocalID.X.i16" },
  { "LOCAL_ID_Y", "localIdY", "i16", get = "LocalID.Y.i16" },
  { "LOCAL_ID_Z", "localIdZ", "i16", get = "LocalID.Z.i16" },
  { "CONSTANT_BASE", "constBase", "i8 addrspace(2)*" },
  { "GLOBAL_BASE", "globalBase", GLOBAL },
  { "PRIVATE_BASE", "privateBase", "i8*", get = "PrivateBase.p0i8" },
  { "PRINTF_BUFFER", "printfBuffer", GLOBAL, get = "PrintfBuffer.p1i8" },
  { "BUFFER_OFFSET", "bufferOffset", "i32" },
  { "CONSTANT_REG_FP32", "const_reg_fp32", "float", describes = STRUCT },
  { "CONSTANT_REG_QWORD", "const_reg_qword", "i64", describes = STRUCT },
  { "CONSTANT_REG_DWORD", "const_reg_dword", "i32", describes = STRUCT },
  { "CONSTANT_REG_WORD", "const_reg_word", "i16", describes = STRUCT },
  { "CONSTANT_REG_BYTE", "const_reg_byte", "i8", describes = STRUCT },
  { "IMAGE_HEIGHT", "imageHeigt", "i32", describes = PARAMETER }, -- so spelt
  { "IMAGE_WIDTH", "imageWidth", "i32", describes = PARAMETER },
  { "IMAGE_DEPTH", "imageDepth", "i32", describes = PARAMETER },
  { "IMAGE_NUM_MIP_LEVELS", "imageNumMipLevels", "i32", describes = PARAMETER },
  { "IMAGE_CHANNEL_DATA_TYPE", "imageDataType", "i32", describes = PARAMETER },
  { "IMAGE_CHANNEL_ORDER", "imageOrder", "i32", describes = PARAMETER },
  { "IMAGE_SRGB_CHANNEL_ORDER", "imageSrgbOrder", "i32", describes = PARAMETER },
  { "IMAGE_ARRAY_SIZE", "imageArrSize", "i32", describes = PARAMETER },
  { "IMAGE_NUM_SAMPLES", "imageNumSamples", "i32", describes = PARAMETER },
  { "SAMPLER_ADDRESS", "smpAddress", "i32", describes = PARAMETER },
  { "SAMPLER_NORMALIZED", "smpNormalized", "i32", describes = PARAMETER },
  { "SAMPLER_SNAP_WA", "smpSnapWA", "i32", describes = PARAMETER },
  { "INLINE_SAMPLER", "inlineSampler", "i64", describes = PARAMETER, since = 3 },
  { "FLAT_IMAGE_BASEOFFSET", "flatImageBaseoffset", "i64", describes = PARAMETER },
  { "FLAT_IMAGE_HEIGHT", "flatImageHeight", "i32", describes = PARAMETER },
  { "FLAT_IMAGE_WIDTH", "flatImageWidth", "i32", describes = PARAMETER },
  { "FLAT_IMAGE_PITCH", "flatImagePitch", "i32", describes = PARAMETER },
  { "VME_MB_BLOCK_TYPE", "vmeMbBlockType", "i32" },
  { "VME_SUBPIXEL_MODE", "vmeSubpixelMode", "i32" },
  { "VME_SAD_ADJUST_MODE", "vmeSadAdjustMode", "i32" },
  { "VME_SEARCH_PATH_TYPE", "vmeSearchPathType", "i32" },
  { "DEFAULT_DEVICE_QUEUE", "deviceEnqueueDefaultDeviceQueue", GLOBAL },
  { "EVENT_POOL", "deviceEnqueueEventPool", GLOBAL },
  { "MAX_WORKGROUP_SIZE", "deviceEnqueueMaxWorkgroupSize", "i32" },
  { "PARENT_EVENT", "deviceEnqueueParentEvent", "i32" },
  { "PREFERRED_WORKGROUP_MULTIPLE", "deviceEnqueuePreferedWorkgroupMultiple", "i32" },
  { "OBJECT_ID", "deviceEnqueueGetObjectId", "i32", describes = PARAMETER },
  { "BLOCK_SIMD_SIZE", "deviceEnqueueGetBlockSimdSize", "i32", describes = PARAMETER },
  { "LOCAL_MEMORY_WINDOW_START", "localMemStatelessWindowStartAddr", GLOBAL },
  { "LOCAL_MEMORY_WINDOW_SIZE", "localMemStatelessWindowSize", "i32" },
  { "PRIVATE_MEMORY_SIZE", "PrivateMemStatelessSize", "i32" },
  { "STAGE_IN_GRID_ORIGIN", "stageInGridOrigin", DIMENSIONS, get = "StageInGridOrigin.v3i32" },
  { "STAGE_IN_GRID_SIZE", "stageInGridSize", DIMENSIONS, get = "StageInGridSize.v3i32" },
  { "SYNC_BUFFER", "syncBuffer", GLOBAL, get = "SyncBuffer.p1i8" },
  { "RT_GLOBAL_BUFFER", "globalPointer", GLOBAL, get = "RtGlobalBufferPtr.p1i8", get_since = 4 },
  { "RT_LOCAL_BUFFER", "localPointer", GLOBAL },
  { "RT_INLINED_DATA", "inlinedData", "<2 x i8 addrspace(1)*>" },
  { "RT_STACK_ID", "stackID", "i16" },
  { "BINDLESS_OFFSET", "bindlessOffset", "i32" },
  { "IMPLICIT_ARG_BUFFER_PTR", "implicitArgBuffer", GLOBAL },
  { "ASSERT_BUFFER_POINTER", "assertBufferPointer", GLOBAL, get = "AssertBufferPtr.p1i8",
    since = 2 },
}

local function module_series()
  local series = release.agreed("the numbering of implicit arguments", function(position)
    return math.min(position, LAST_KNOWN_SERIES + 1)
  end)
  if series > LAST_KNOWN_SERIES then
    error(("the implicit parameters of IGC %s are not known; those up to %s are\nhint: if the "
      .. "module is from an older release, name it with -D igc="):format(
      release.name(), releases.series[LAST_KNOWN_SERIES].last), 0)
  elseif series > 1 then
    llrw.warn(("the parameters of IGC %s are taken from its source, and were compared only with "
      .. "those of %s"):format(release.name(), releases.studied[1]))
  end
  return series
end

local index -- by id and by kind

local function indexed()
  if index then return index end
  local series, id = module_series(), 0
  index = {}
  for _, row in ipairs(rows) do
    if series >= (row.since or 1) then
      local get = series >= (row.get_since or 1) and row.get or nil
      index[id] = {
        id = id, kind = row[1], name = row[2], type = row[3], describes = row.describes,
        intrinsic = get and "llvm.genx.GenISA.get" .. get,
      }
      index[row[1]], id = index[id], id + 1
    end
  end
  return index
end

---@param kind string
---@return igc.Param? # nil if the module's release lacks this kind
function params.of_kind(kind)
  return indexed()[kind]
end

---@param id integer
---@param fn llrw.Value # whose list holds the id, for the error if the release lacks it
---@return igc.Param
function params.of_id(id, fn)
  return indexed()[id] or error(("@%s lists the implicit argument %s, which is not known for IGC %s"
    .. "\nhint: if the module is from another release, name it with -D igc="):format(
    fn.name, id, release.name()), 0)
end

return params
