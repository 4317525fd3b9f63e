-- Ranges of bytes. No function changes its arguments.
local intervals = {}

---Both ends are inclusive and may be negative. It is empty if `last < first`.
---@class llrw.Interval
---@field first integer
---@field last integer

-- A rule has no tables to pass, so two intervals may also be given
-- as four numbers: first, last, first, last.
local function ends(a, b, c, d)
  if type(a) == "number" then return a, b, c, d end
  return a.first, a.last, b.first, b.last
end

---@param first integer
---@param size integer
---@return llrw.Interval
function intervals.sized(first, size)
  local last = first + size - 1
  if size < 0 or (last < first) ~= (size == 0) then
    error(("no interval has %d bytes from offset %d"):format(size, first), 2)
  end
  return { first = first, last = last }
end

---@param a llrw.Interval
---@return integer
function intervals.size(a)
  return a.last < a.first and 0 or a.last - a.first + 1
end

---Whether two intervals share a byte.
---@param ... llrw.Interval|integer
---@return boolean
function intervals.overlap(...)
  local a_first, a_last, b_first, b_last = ends(...)
  return math.max(a_first, b_first) <= math.min(a_last, b_last)
end

---Whether every byte of the second is in the first.
---@param ... llrw.Interval|integer
---@return boolean
function intervals.contains(...)
  local a_first, a_last, b_first, b_last = ends(...)
  return b_last < b_first or (a_first <= b_first and b_last <= a_last)
end

local function just_before(last, first) return last < first and last + 1 == first end

---Whether one ends just before the other starts, and neither is empty.
---@param ... llrw.Interval|integer
---@return boolean
function intervals.contiguous(...)
  local a_first, a_last, b_first, b_last = ends(...)
  return a_first <= a_last and b_first <= b_last
    and (just_before(a_last, b_first) or just_before(b_last, a_first))
end

---Rounds the start down to `alignment`, then extends the end to a whole number of blocks.
---@param a llrw.Interval
---@param alignment integer
---@param block integer
---@return llrw.Interval
function intervals.expand(a, alignment, block)
  if alignment < 1 or block < 1 then error("an alignment and a block must be positive", 2) end
  if a.last < a.first then return { first = a.first, last = a.last } end
  local first = a.first - a.first % alignment
  local last = a.last + (first - a.last - 1) % block
  if first > a.first or last < a.last then error("the expanded interval overflows", 2) end
  return { first = first, last = last }
end

local function sorted_and_disjoint(list)
  local sorted, result = {}, {}
  for _, a in ipairs(list) do
    if a.first <= a.last then sorted[#sorted + 1] = { first = a.first, last = a.last } end
  end
  table.sort(sorted, function(a, b) return a.first < b.first end)
  for _, a in ipairs(sorted) do
    local previous = result[#result]
    if previous and a.first <= previous.last then
      previous.last = math.max(previous.last, a.last)
    else
      result[#result + 1] = a
    end
  end
  return result
end

---The same bytes as a sorted, disjoint list. Intervals that overlap are always joined. Contiguous
---ones are joined in pairs if `accept` takes their combined size, in sweeps from left to right
---until nothing changes; a joined pair waits for the next sweep.
---@param list llrw.Interval[]
---@param accept? fun(size: integer): boolean # every size if omitted
---@return llrw.Interval[]
function intervals.merge(list, accept)
  list = sorted_and_disjoint(list)
  repeat
    local before, i = list, 1
    list = {}
    while before[i] do
      local a, b = before[i], before[i + 1]
      if b and just_before(a.last, b.first) and (not accept or accept(b.last - a.first + 1)) then
        a.last, i = b.last, i + 1
      end
      list[#list + 1], i = a, i + 1
    end
  until #list == #before
  return list
end

return intervals
