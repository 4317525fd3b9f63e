-- What is uniform across a wavefront of an AMD GPU. Any call not listed may differ between lanes.
local calls = {}

local function describe(kind, prefix, names)
  for name in names:gmatch("%S+") do
    calls[prefix .. name] = kind
  end
end

describe("uniform", "llvm.amdgcn.", [[workgroup.id.x workgroup.id.y workgroup.id.z dispatch.ptr
  dispatch.id implicitarg.ptr kernarg.segment.ptr queue.ptr readfirstlane readlane ballot icmp fcmp
  s.getreg s.getpc]])
describe("operands", "llvm.", [[abs smin smax umin umax ctlz cttz ctpop fshl fshr sqrt fabs fma
  fmuladd floor ceil trunc minnum maxnum amdgcn.rcp amdgcn.rsq]])

local FLAT, PRIVATE = 0, 5

-- A kernel's arguments are the same for all lanes, as is any that comes in a scalar register.
local function parameters(fn)
  local uniform = {}
  for i, parameter in ipairs(fn.params) do
    uniform[i] = fn.convention == "amdgpu_kernel" or parameter:has_attribute("inreg")
  end
  return uniform
end

return {
  description = "AMD GCN and RDNA; describes uniformity only",
  vendor = "amd",
  uniformity = {
    parameters = parameters,
    calls = calls,
    private_address_spaces = { FLAT, PRIVATE },
    uniform_allocas = true,
  },
}
