-- A handle to an erased instruction raises an error that gives the script's line.
-- RUN: expect_status 2 llrw run -r %s %S/double_erase.ll 2>&1 | FileCheck %s
return function(module)
    local by_opcode = {}
    for fn in module:functions() do
        for inst in fn:instructions() do
            by_opcode[inst.opcode] = inst
        end
    end
    by_opcode["call"]:erase()
    by_opcode["getelementptr"]:erase()
    by_opcode["and"]:erase()
    -- CHECK: stale_handle.lua:[[@LINE+1]]:
    by_opcode["and"]:erase()
end
