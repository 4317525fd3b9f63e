# shellcheck shell=bash
# A platform's key draws a warning if it is like a known one, and nothing that is loaded reads it.
echo 'declare void @f()' >in.ll
echo 'return { lanes = 8, stack_size = 64 }' >base.lua

# try FIELDS BODY [ARG...]: a platform with these fields, and a script with this body.
try() {
    printf 'return {\n  extends = "base",\n  %s\n}\n' "$1" >child.lua
    printf '%s\n' 'local tuning = llrw.policy("tuning", { unroll = print })' \
        "return function(module) $2 end" >script.lua
    llrw run -r script.lua --platform ./child.lua in.ll -o out.ll "${@:3}" 2>stderr
}
# suggests NAME ARG...
suggests() {
    try "${@:2}"
    expect_contains "child.lua:3:" stderr
    expect_contains "did you mean '$1'" stderr
}
is_quiet() {
    try "$@"
    expect_output "" cat stderr
}

suggests lanes 'lnaes = 16' ''
suggests lanes '["lane"] = 16' ''
suggests tuning 'tunning = {}' ''
suggests description 'descripton = "x"' ''
suggests registers 'regsiters = 128' 'local _ = llrw.platform.registers'
suggests registers 'regsiters = 128' 'local _ = llrw.fact("registers")'
suggests uniform_allocas 'uniformity = { uniform_alocas = true }' ''
echo 'rule r { %r = add %x, 0 where platform.folds => %r = %x }' >folds.llrw
suggests folds 'flods = true' '' -r folds.llrw

is_quiet 'colour = "blue", [1] = 2, ["a b"] = 3' ''
is_quiet 'planes = 2, lanes = 16' ''
is_quiet 'planes = 2' 'if module:get("absent") then print(llrw.platform.planes) end'
is_quiet 'planes = 2' 'local p = llrw.platform; local _ = p["planes"]'
is_quiet 'planes = 2' 'local key = "pla" .. "nes"; local _ = llrw.platform[key]'
is_quiet 'planes = 2' 'for _ in pairs(llrw.platform) do end'
is_quiet 'planes = 2, area = function() return llrw.platform.planes end' ''
echo 'rule r { %r = add %x, 0 where platform.planes => %r = %x }' >planes.llrw
is_quiet 'planes = 2' '' -r planes.llrw
echo 'llrw.platform_keys { "planes" } return { lanes = 8 }' >base.lua
is_quiet 'planes = 2' ''
