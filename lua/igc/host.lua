-- What must not be done inside the running compiler, under `llrw exec`.
local host = {}

---Whether the compiler goes on with the module that the rules leave.
---@return boolean
function host.takes_edits()
  return llrw.host ~= nil and llrw.host.position ~= "against"
end

---Fails where writing the lists of implicit arguments would harm the compiler.
---@param writer string # for the message
---@param pass string? # the one to compare with; WIFuncsAnalysis by default
function host.forbid_writing_lists(writer, pass)
  if not host.takes_edits() then return end
  error(writer .. " cannot run inside IGC, which keeps its own copy of the lists of implicit "
    .. "arguments and never reads them back\nhint: to ask for arguments, use --before "
    .. "WIFuncsAnalysis -r igc/request_args; to compare with IGC's lists, use --against "
    .. (pass or "WIFuncsAnalysis"), 0)
end

---Fails inside the compiler anywhere but just before a pass.
---@param rules string # for the message
---@param pass string
function host.require_before(rules, pass)
  local place = llrw.host
  if not place or (place.position == "before" and place.pass:gsub("#%d+$", "") == pass) then
    return
  end
  error(("%s works only just before %s\nhint: use --before %s -r %s"):format(
    rules, pass, pass, rules), 0)
end

return host
