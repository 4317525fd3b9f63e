# shellcheck shell=bash
# -D sets the options that scripts declare, and nothing else.
echo 'declare void @f()' >in.ll
cat >script.lua <<'END'
local values = {
    llrw.option { name = "count", default = 3 },
    llrw.option { name = "fast", default = true },
    llrw.option { name = "ratio", type = "number", default = 1 },
    llrw.option { name = "mode", default = "low", choices = { "low", "high" } },
}
return function() print(("%q %q %q %q"):format(table.unpack(values))) end
END
run() { llrw run -r script.lua in.ll -o out.ll "$@"; }
printed() { run "$@" 2>&1; }

expect_output '3 true 1 "low"' printed
expect_output '16 false 2 "high"' printed -D count=0x10 -D fast=0 -D ratio=2 -D mode=high
expect_output '-2 false 1 "low"' printed -D count=-2 -D fast=OFF
expect_error "count takes a whole number, not '1.5'" run -D count=1.5
expect_error "fast takes 0, 1, false or true" run -D fast=2
expect_error "ratio takes a number" run -D ratio=half
expect_error "it takes low, high" run -D mode=medium
expect_error "unknown option 'cuont'" run -D cuont=1
expect_contains "did you mean 'count'" stderr

echo 'llrw.option { name = "count", default = "three" } return print' >other.lua
expect_error "declared before with another type" run -r other.lua
echo 'llrw.option { name = "n", type = "integer", default = "1" } return print' >other.lua
expect_error "default of the option n is no integer" run -r other.lua
