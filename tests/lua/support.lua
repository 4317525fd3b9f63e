-- What the scripts in this folder share.
local support = {}

function support.equal(actual, expected)
    if actual ~= expected then
        error(("expected %s, got %s"):format(tostring(expected), tostring(actual)), 2)
    end
end

function support.raises(text, action, ...)
    local ok, message = pcall(action, ...)
    if ok or not tostring(message):find(text, 1, true) then
        error(("expected the error '%s', got: %s"):format(text, ok and "none" or message), 2)
    end
end

-- A function's arguments, blocks and instructions, by name.
function support.locals(fn)
    local named = {}
    for _, param in ipairs(fn.params) do named[param.name] = param end
    for block in fn:blocks() do named[block.name] = block end
    for inst in fn:instructions() do named[inst.name] = inst end
    return named
end

-- The names of the values in a list or from an iterator, with spaces between them.
function support.names(values)
    local names = {}
    if type(values) == "table" then
        for i, value in ipairs(values) do names[i] = value.name end
    else
        for value in values do names[#names + 1] = value.name end
    end
    return table.concat(names, " ")
end

return support
