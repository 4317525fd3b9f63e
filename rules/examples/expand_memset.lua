local memset = {}

---Replaces each llvm.memset by a loop that stores one byte at a time.
---@param module llrw.Module
function memset.expand(module)
  for call in module:calls("llvm.memset") do
    local start, byte, length, volatile = table.unpack(call.operands)
    local b = llrw.builder(call)
    -- A length is unsigned, but getelementptr would sign-extend a narrow index.
    if length.type.width < 64 then length = b:zext(length, "i64") end
    b:loop(length, function(body, i)
      local address = body:getelementptr("i8", start, { i })
      body:store(byte, address, 1, not volatile.is_zero and "volatile" or nil)
    end)
    call:erase()
  end
end

return memset
