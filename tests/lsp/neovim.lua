-- Drives Neovim for neovim.sh, as a user would. An error here leaves it to quit with a failure.
-- luacheck: globals vim
local buffer = vim.api.nvim_get_current_buf()

local function await(what, condition)
  local has_come = vim.wait(60000, condition, 10)
  assert(has_come, "no " .. what .. "; shown: " .. vim.inspect(vim.diagnostic.get(buffer)))
end

local function shown(words)
  for _, diagnostic in ipairs(vim.diagnostic.get(buffer)) do
    if diagnostic.message:find(words, 1, true) then return diagnostic end
  end
end

local function go_to(word)
  vim.api.nvim_set_current_buf(buffer)
  vim.api.nvim_win_set_cursor(0, { 2, vim.fn.getline(2):find(word, 1, true) - 1 })
end

local function ask(method)
  local position = vim.lsp.util.make_position_params(0, "utf-16")
  local answers = vim.lsp.buf_request_sync(buffer, "textDocument/" .. method, position, 60000)
  return select(2, next(answers)).result
end

vim.o.hidden = true
await("error", function() return shown("'mull'") end)
assert(shown("'mull'").lnum == 1 and shown("'mull'").col == #"rule double { %r = ")

go_to("mull")
vim.ui.select = function(items, _, choose) choose(items[1]) end
vim.cmd("normal gra")
await("quick fix", function() return #vim.diagnostic.get(buffer) == 0 end)

go_to("ice(")
local labels = {}
for _, item in ipairs(ask("completion").items) do labels[item.label] = true end
assert(labels.twice and labels.nsw and labels["%x"], "no completion")

vim.cmd("normal gd")
await("definition", function() return vim.fn.expand("%:t") == "shared.llrw" end)
assert(vim.fn.expand("<cword>") == "twice")

go_to("twice")
vim.lsp.buf.rename("both")
await("rename", function() return vim.fn.getline(2):find("both(", 1, true) end)

-- (x + x) * 1 is not x.
vim.cmd("silent wall")
await("counterexample", function() return shown("the match gives") end)
assert(shown("refuted").col == #"rule ")

vim.cmd("silent 2s/= %x }/= add %x, %x }/ | silent write")
go_to("double")
local hover
repeat
  vim.wait(20)
  hover = ask("hover").contents.value
until not hover:find("are running", 1, true)
assert(hover:find("double: proved", 1, true), hover)
assert(#vim.diagnostic.get(buffer) == 0)
vim.cmd("quitall")
