# shellcheck shell=bash
# `require` finds Lua text beside its caller and on the search path, and nowhere else.
mkdir -p scripts lib/deep
echo 'declare void @f()' >in.ll
run() { llrw run -r scripts/main.lua in.ll -o out.ll "$@"; }
requiring() { echo "local m = require '$1' return function() print(m) end" >scripts/main.lua; }

echo 'return "found"' | tee lib/deep/module.lua >outside.lua
requiring deep.module
expect_error "cannot find the Lua module 'deep.module'" run
expect_output found eval 'run -I lib 2>&1'
expect_output found eval 'LLRW_PATH=lib run 2>&1'

for name in outside ../outside "$PWD/outside"; do
    requiring "$name"
    expect_error "cannot find the Lua module" run
done

echo 'print "loading" return {}' >scripts/once.lua
echo 'assert(require "once" == require "once") return function() end' >scripts/main.lua
expect_output loading eval 'run 2>&1'

requiring other
echo 'return require "main"' >scripts/other.lua
expect_error "import cycle" run
printf '\033Lua' >scripts/other.lua
expect_error "binary chunk" run
printf '\nreturn = 1\n' >scripts/other.lua
expect_error "other.lua:2:" run
