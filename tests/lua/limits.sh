# shellcheck shell=bash
# The limits stop a script even if it catches errors, and flags move them.
echo 'declare void @f()' >in.ll
run() {
    echo "return function() $1 end" >script.lua
    llrw run -r script.lua in.ll -o out.ll "${@:2}"
}

spin='function() while true do end end'
for body in "($spin)()" "while true do pcall($spin) end" "xpcall($spin, $spin)" \
    "coroutine.resume(coroutine.create($spin))" "coroutine.wrap($spin)()"; do
    expect_error "limit of 200000 Lua instructions" run "$body" --lua-instructions 200000
done
expect_error "limit of 4 MiB" run 'string.rep("x", 8 << 20)' --lua-memory 4
expect_error "limit of 4 MiB" run 'pcall(string.rep, "x", 8 << 20)' --lua-memory 4
expect_error "stack overflow" run 'local function f() return 1 + f() end f()'
[[ ! -e out.ll ]] || fail "a script that was stopped left output"

expect_error --lua-instructions run 'for _ = 1, 1000000 do end' --lua-instructions 200000
expect_status 0 run 'for _ = 1, 1000000 do end' --lua-instructions 5000000
expect_status 0 run 'string.rep("x", 8 << 20)' --lua-memory 64
