# shellcheck shell=bash
# No script escapes the limits.
# shellcheck source=tests/cli/capped.bash
source "$SOURCE_DIR/tests/cli/capped.bash"

# stopped TEXT BODY
stopped() {
    echo "local function spin() while true do end end return function(module) $2 end" >script.lua
    expect_error "$1" llrw run -r script.lua --lua-instructions "${INSTRUCTIONS:-2000000}" \
        --lua-memory 16 in.ll -o out.ll
}

closer='local c <close> = setmetatable({}, { __close = spin })'
liar='setmetatable({}, { __len = function() return 1 << 60 end })'
for body in 'spin()' \
    'while true do pcall(spin) end' \
    'while true do xpcall(spin, spin) end' \
    'while true do xpcall(error, spin) end' \
    'while true do load(spin) end' \
    'while true do coroutine.resume(coroutine.create(spin)) end' \
    'while true do pcall(coroutine.wrap(spin)) end' \
    "$closer spin()" \
    "coroutine.wrap(function() $closer spin() end)()" \
    "local t = coroutine.create(function() $closer coroutine.yield() end)
     coroutine.resume(t) coroutine.close(t)" \
    'string.rep("", 1 << 60)' \
    'table.move({}, 1, 1 << 60, 2)' \
    "table.insert($liar, 1, 0)" \
    "table.remove($liar, 1)" \
    "table.sort($liar, function() end)"; do
    stopped "Lua instructions" "$body"
done
stopped __gc 'setmetatable({}, { __gc = spin })'
stopped "limit of 200" 'local t = {} for _ = 1, 300 do t = { t } end module:set_metadata("m", { t })'

grow='function() local s = "x" while true do s = s .. s end end'
INSTRUCTIONS=200000000 stopped "16 MiB" "while true do pcall($grow) end"
INSTRUCTIONS=200000000 stopped "16 MiB" "while true do coroutine.resume(coroutine.create($grow)) end"

# Work that only the clock can stop. Each takes a second, so they run side by side.
slow='("a"):rep(60), ("a*"):rep(30) .. "b"'
jobs=()
for body in "pcall(string.find, $slow)" \
    "for _ in string.gmatch($slow) do end" \
    'table.concat(setmetatable({}, { __index = table.concat }), "", 1, 1 << 60)' \
    'local a, b = ("a"):rep(1 << 22), ("a"):rep(1 << 22) while a == b do end'; do
    mkdir "job${#jobs[@]}"
    (cd "job${#jobs[@]}" && cp ../in.ll . && stopped "runs past the limit" "$body") &
    jobs+=($!)
done
for job in "${jobs[@]}"; do wait "$job"; done
