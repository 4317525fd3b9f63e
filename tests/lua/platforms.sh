# shellcheck shell=bash
# A platform inherits facts and policy functions, and overrides them one at a time.
mkdir -p lib/platforms
echo 'declare void @f()' >in.ll
cat >script.lua <<'END'
local platform = llrw.require_platform()
local policy = llrw.policy("costs", {
    load = function() return "default" end,
    store = function() return "untouched" end,
})
return function()
    print(table.concat({ platform.name, platform.lanes, platform.cache.l1, platform.cache.l2,
        policy.load(1), policy.load(2), policy.load(3), policy.store() }, " "))
end
END
cat >lib/platforms/base.lua <<'END'
return { lanes = 8, cache = { l1 = 1, l2 = 2 },
    costs = { load = function(size) if size <= 2 then return "base" end end } }
END
cat >child.lua <<'END'
return { extends = "base", cache = { l2 = 20 },
    costs = { load = function(size) if size == 1 then return "child" end end } }
END
run() { llrw run -r script.lua -I lib in.ll -o out.ll "$@"; }
printed() { run "$@" 2>&1; }

expect_output "base 8 1 2 base base default untouched" printed --platform base
expect_output "child 8 1 20 child base default untouched" printed --platform ./child.lua
echo 'return { extends = "child.lua", lanes = 16 }' >wide.lua
expect_output "wide 16 1 20 child base default untouched" printed --platform "$PWD/wide.lua"

expect_error "need a platform" run
expect_contains base stderr
expect_error "did you mean 'base'" run --platform basse

refuses() {
    echo "return $2" >bad.lua
    expect_error "$1" run --platform bad.lua
}
echo 'return { extends = "bad.lua" }' >back.lua
refuses "extends itself" '{ extends = "back.lua" }'
refuses "unknown platform 'absent'" '{ extends = "absent" }'
refuses "returns a table" 5
refuses "did you mean 'store'" '{ costs = { stoer = print } }'
