-- What IGC's uniformity analysis knows of each intrinsic. Any call not listed diverges.
local release = require "igc.release"

local GEN = "llvm.genx.GenISA."

---@return table<string, string|fun(call: llrw.Value): string|integer>
return function()
  local calls = {}
  local function describe(kind, prefix, names)
    for name in names:gmatch("%S+") do
      calls[prefix .. name] = kind
    end
  end

  describe("operands", "llvm.", [[sqrt sin cos log2 exp2 pow floor ceil trunc fabs minnum maxnum
    ctlz ctpop fma canonicalize]])
  -- Arithmetic and conversions.
  describe("operands", GEN, [[rsq ROUNDNE imulH umulH uaddc usubb fsat bfi ibfe ubfe bfrev
    firstbitHi firstbitLo firstbitShi IEEE.Sqrt IEEE.Divide f32tof16.rtz uitof.rtz add.rtz mul.rtz
    fma.rtz fma.rtp fma.rtn ftobf bftof 2fto2bf hftobf8 bf8tohf ftotf32 tf32tof srnd
    add.pair sub.pair mul.pair pair.to.ptr ptr.to.pair]])
  -- Reads and queries.
  describe("operands", GEN, [[ldraw.indexed ldrawvector.indexed ldptr typedread resinfoptr
    sampleinfoptr readsurfaceinfoptr RuntimeValue GetBufferPtr simdSize cycleCounter movcr
    hw.thread.id.alloca eu.thread.id GlobalBufferPointer LocalBufferPointer InlinedData
    GetShaderRecordPtr StackAlloca]])
  describe("uniform", GEN, [[WaveBallot getSR0 getSR0.0 eu.id hw.thread.id slice.id
    subslice.id dual.subslice.id GetImplicitBufferPtr GetLocalIdBufferPtr getMessagePhaseX
    getMessagePhaseXV vectorUniform]])
  -- Implicit arguments in the form of a call.
  describe("uniform", GEN, [[getR0 getPayloadHeader getGlobalOffset getWorkDim getNumWorkGroups
    getGlobalSize getLocalSize getEnqueuedLocalSize getPrivateBase getPrintfBuffer
    getStageInGridOrigin getStageInGridSize getSyncBuffer getAssertBufferPtr]])
  calls["llvm.stacksave"] = "uniform"
  calls[GEN .. "WaveShuffleIndex"] = "either"
  calls[GEN .. "assume.uniform"] = "assume"
  calls[GEN .. "WaveClustered"] = function(call)
    local size = call:operand(3)
    return size and size.number == 32 and "uniform" or "divergent"
  end
  -- Older releases have no predicate there, but a mode or nothing.
  calls[GEN .. "WaveAll"] = function(call)
    local predicate = call:operand(3)
    return predicate and predicate.type.width == 1 and 3 or "uniform"
  end

  local oldest, newest = release.generations()
  if oldest >= release.V1_0_17537 then
    describe("operands", "llvm.", "powi abs smin smax umin umax")
    calls[GEN .. "WaveBroadcast"] = function(call)
      local lane = call:operand(2)
      local is_forced = newest < release.V2_40 and lane and lane.opcode ~= "load"
      return is_forced and "uniform" or "either"
    end
  end
  return calls
end
