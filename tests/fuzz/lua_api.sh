# shellcheck shell=bash
# A slice of the Lua fuzzer, in which enough runs must reach opt for it to mean something.
RUNS=200 "$SOURCE_DIR/tests/fuzz/lua-api" 250 >log || fail "$(cat log)"
read -r _ _ valid _ <log
((valid > 40)) || fail "$(cat log)"
