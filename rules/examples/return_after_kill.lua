local kills = {}

---Ends the function after each call of @shader.kill. A function with a result returns zero.
---@param module llrw.Module
function kills.add_returns(module)
  for fn in module:functions() do
    for call in fn:find("call @shader.kill(...)") do
      if call.next and call.next.opcode ~= "ret" then
        call.next:split_block()
        call.block.terminator:erase()
        local is_void = fn.value_type.result.kind == "void"
        llrw.builder(call.block):build(is_void and "ret void" or "ret zeroinitializer")
        -- This also takes the lost edges out of the successors' phis.
        fn:remove_unreachable_blocks()
      end
    end
  end
end

return kills
