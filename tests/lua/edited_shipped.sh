# shellcheck shell=bash
# A shipped script is compiled into llrw, yet an edit to the installed file counts at once.
mkdir -p bin share/llrw
cp "$BUILD_DIR/bin/llrw" bin
cp -r "$SOURCE_DIR/lua" share/llrw
echo 'return function() print(require("llrw.numbers").gcd(4, 6)) end' >gcd.lua
echo 'return function() require("llrw.numbers").gcd({}, 6) end' >wrong.lua
echo 'source_filename = "none"' >in.ll
numbers=share/llrw/lua/llrw/numbers.lua

bin/llrw run -r gcd.lua in.ll -o out.ll 2>said
expect_output 2 cat said
# Its errors have the same place, whether it was compiled or, for a change of its end, parsed.
expect_status 2 bin/llrw run -r wrong.lua in.ll 2>compiled
expect_contains "$numbers:" compiled
echo >>"$numbers"
expect_status 2 bin/llrw run -r wrong.lua in.ll 2>parsed
cmp compiled parsed

echo 'return { gcd = function() return "edited" end }' >"$numbers"
bin/llrw run -r gcd.lua in.ll -o out.ll 2>said
expect_output edited cat said
