# shellcheck shell=bash
# Analyses and value numbers that follow edits agree with fresh ones. See incremental.lua.
here=$SOURCE_DIR/tests/analysis
echo 'source_filename = "random"' >empty.ll
llrw run -r "$here/incremental.lua" empty.ll -o out.ll >printed 2>&1 || fail "$(tail -5 printed)"
sed -n 's/^  \([^ ]\)/\1/p' out.ll >expected
[[ -s expected ]] || fail "no copy was kept"
diff expected printed >difference || fail "$(head difference)"
