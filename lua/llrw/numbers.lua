-- Arithmetic on sizes, offsets and alignments.
local numbers = {}

local function unsigned_remainder(a, b)
  if b < 0 then return math.ult(a, b) and a or a - b end
  local rest = a - ((a >> 1) // b << 1) * b
  return math.ult(rest, b) and rest or rest - b
end

---The greatest common divisor of two unsigned numbers; gcd(a, 0) is a.
---@param a integer
---@param b integer
---@param width? integer # how many low bits count; 64 if omitted
---@return integer
function numbers.gcd(a, b, width)
  local mask = (1 << (width or 64)) - 1
  a, b = a & mask, b & mask
  while b ~= 0 do a, b = b, unsigned_remainder(a, b) end
  return a
end

---The alignment of the address `offset` bytes from one that has `alignment`.
---@param alignment integer # a power of two
---@param offset integer # may be negative
---@return integer
function numbers.alignment_at(alignment, offset)
  if alignment == 0 or alignment & (alignment - 1) ~= 0 then
    error("an alignment must be a power of two, not " .. alignment, 2)
  end
  local bits = alignment | offset
  return bits & -bits
end

return numbers
