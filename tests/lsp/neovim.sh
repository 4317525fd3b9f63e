# shellcheck shell=bash
# Neovim, set up as the manual says, shows what the server finds.
need_llvm 14
need_tool nvim z3
# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n '/^```lua file=init.lua/,/^```$/{/^```/d;p}' "$SOURCE_DIR/docs/editors.md" >init.lua

echo 'pattern twice(%x) = add %x, %x' >shared.llrw
printf '%s\r\n' 'import "shared" ; é😀' 'rule double { %r = mull twice(%x), 1 => %r = %x }' >'my règles.llrw'
HOME=$PWD XDG_CACHE_HOME=$PWD XDG_STATE_HOME=$PWD LC_ALL=C.UTF-8 timeout 120 nvim --headless -n -i NONE -u init.lua \
    'my règles.llrw' -c 'lua dofile(vim.env.SOURCE_DIR .. "/tests/lsp/neovim.lua")' -c cquit </dev/null

cmp 'my règles.llrw' <(printf '%s\r\n' 'import "shared" ; é😀' 'rule double { %r = mul both(%x), 1 => %r = add %x, %x }')
cmp shared.llrw <(echo 'pattern both(%x) = add %x, %x')
