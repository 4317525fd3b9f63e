-- The bits on which several integers agree.
local known_bits = {}

---@class llrw.KnownBits
---@field width integer
---@field zero integer # the bits that are 0 in every value merged
---@field one integer # those that are 1
---@field count integer # how many values were merged
local KnownBits = {}
KnownBits.__index = KnownBits

local function mask(width) return (1 << width) - 1 end

---Nothing is known until a value is merged.
---@param width integer # from 1 to 64
---@return llrw.KnownBits
function known_bits.new(width)
  if math.type(width) ~= "integer" or width < 1 or width > 64 then
    error("known bits need a width from 1 to 64, not " .. tostring(width), 2)
  end
  return setmetatable({ width = width, zero = 0, one = 0, count = 0 }, KnownBits)
end

---Keeps what also holds for a value with these known bits, such as `value:known_bits()` gives.
---@param zero integer
---@param one integer
---@return llrw.KnownBits self
function KnownBits:merge_masks(zero, one)
  if self.count == 0 then self.zero, self.one = mask(self.width), mask(self.width) end
  self.zero, self.one, self.count = self.zero & zero, self.one & one, self.count + 1
  return self
end

---Keeps the bits on which `value` agrees. Anything but a plain constant leaves none, for good.
---@param value llrw.Value|integer
---@return llrw.KnownBits self
function KnownBits:merge(value)
  local number = value
  if type(value) ~= "number" then
    if value.type.kind ~= "integer" or value.type.width ~= self.width then
      error(("cannot merge %s into %d known bits"):format(value.type, self.width), 2)
    end
    number = value.unsigned
  end
  if not number then return self:merge_masks(0, 0) end
  return self:merge_masks(~number, number)
end

---@param index integer # from 0
---@return 0|1|nil
function KnownBits:bit(index)
  if self.one >> index & 1 == 1 then return 1 end
  if self.zero >> index & 1 == 1 then return 0 end
  return nil
end

---The unsigned value, if every bit is known.
---@return integer?
function KnownBits:constant()
  return self.zero | self.one == mask(self.width) and self.one or nil
end

---@param values (llrw.Value|integer)[]
---@param width integer
---@return llrw.KnownBits
function known_bits.of(values, width)
  local bits = known_bits.new(width)
  for _, value in ipairs(values) do bits:merge(value) end
  return bits
end

---The bits that are 0 in all the values, for rules.
---@param values (llrw.Value|integer)[]
---@param width integer
---@return integer
function known_bits.zeros(values, width) return known_bits.of(values, width).zero end

---The bits that are 1 in all the values, for rules.
---@param values (llrw.Value|integer)[]
---@param width integer
---@return integer
function known_bits.ones(values, width) return known_bits.of(values, width).one end

return known_bits
