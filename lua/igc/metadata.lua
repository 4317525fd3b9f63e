-- IGC's metadata: trees of `{ "key", value... }` nodes in !IGCMetadata, and a record for each
-- function in !igc.functions.
local metadata = {}

---The child of `node` with this key, and its position.
---@param node table?
---@param key string
---@return table?, integer?
function metadata.child(node, key)
  for position, item in ipairs(node or {}) do
    if type(item) == "table" and item[1] == key then return item, position end
  end
end

---The child with this key, added at the end if it is missing.
---@param node table
---@param key string
---@return table
function metadata.ensure(node, key)
  local child = metadata.child(node, key)
  if not child then
    child = { key }
    node[#node + 1] = child
  end
  return child
end

---@param item any an item of a node
---@return any # a Lua number for an integer of any width; anything else as it is
function metadata.plain(item)
  return type(item) == "userdata" and getmetatable(item) == "value" and item.number or item
end

---The node at a path below "ModuleMD", or nil.
---@param ... string
---@return table?
function metadata.node(...)
  local node = llrw.module:metadata("IGCMetadata")
  for _, key in ipairs { "ModuleMD", ... } do
    node = node and llrw.find_metadata(node, key, true)
  end
  return node
end

---The value at a path below "ModuleMD", or nil.
---@param ... string
---@return any
function metadata.get(...)
  local node = metadata.node(...)
  return node and metadata.plain(node[2])
end

---The function that an item names, through any cast.
---@param item any
---@return llrw.Value?
function metadata.function_of(item)
  if getmetatable(item) ~= "value" then return nil end
  while item.opcode do
    item = item:operand(1)
  end
  return item.kind == "function" and item or nil
end

---@class igc.Record
---@field fields table
---@field is_entry boolean

---Where the list of implicit arguments belongs among a record's fields.
---@param fields table
---@return integer
function metadata.list_position(fields)
  local _, after_type = metadata.child(fields, "function_type")
  local _, after_arguments = metadata.child(fields, "arg_desc")
  return math.max(after_type or 0, after_arguments or 0) + 1
end

---The list in !igc.functions, and the records in it by function. Editing a record edits the list.
---@return table, table<llrw.Value, igc.Record>
function metadata.function_records()
  local list, records = llrw.module:metadata("igc.functions") or {}, {}
  for _, record in ipairs(list) do
    local fn = type(record) == "table" and metadata.function_of(record[1])
    if fn and type(record[2]) == "table" then
      local kind = metadata.child(record[2], "function_type")
      records[fn] = { fields = record[2], is_entry = kind ~= nil and metadata.plain(kind[2]) == 0 }
    end
  end
  return list, records
end

return metadata
