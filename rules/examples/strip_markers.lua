local markers = {}

---Removes the named metadata whose name starts with "marker.".
---@param module llrw.Module
function markers.strip_metadata(module)
  for _, name in ipairs(module:metadata_names()) do
    if name:find("^marker%.") then module:set_metadata(name, nil) end
  end
end

return markers
