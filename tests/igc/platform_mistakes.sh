# shellcheck shell=bash
# A platform file's mistakes are reported with its name, and the nearest known word.
source "$SOURCE_DIR/tests/tools/igc.sh"

# try RULES FIELDS [KEY=VALUE...]: runs a set for a platform with these fields, on a fitting input.
try() {
    local input=$IGC_INPUTS/regions.ll
    [[ $1 != implicit_args ]] || input=$IGC_INPUTS/work_items.ll
    echo "return { extends = 'dg2', $2 }" >mine.lua
    run_igc "$1" "$input" ./mine.lua "${@:3}" >out.ll
}
warns() { expect_warning "$1" try "${@:2}"; }

for rules in cache_policy uniform_allocas proceed; do
    warns "mine.lua:1:" $rules 'fence_before_eoT = true, cahce = { store = function() return 1 end }'
    for text in "'fence_before_eoT'" "mean 'fence_before_eot'" "'cahce'" "mean 'cache'"; do
        expect_contains "$text" stderr
    done
done
warns "mean 'short_payload_header'" implicit_args 'short_header = false'
warns "mean 'implicit_args'" implicit_args 'implicit_arguments = {}'
expect_quiet try cache_policy 'lanes = 16, buffers = { control = print }, implicit_args = {}'

# In Lua, 0 is true.
warns "fence_before_eot of mine is 0, which is no boolean" cache_policy 'fence_before_eot = 0'

control() { echo "cache = { $1 = function() return $2 end }"; }
warns "mine.lua: cache.load: 99 is no known cache control" cache_policy "$(control load 99)"
expect_contains '!{i32 99}' out.ll
warns "-1 is no known" cache_policy "$(control load -1)"
warns "8 is no known cache control for a load in IGC 1.0.12504" cache_policy "$(control load 8)" igc=1.0.12504
warns "8 is no known cache control for a store" cache_policy "$(control store 8)" igc=2.40
warns "11 is no known" cache_policy "$(control load 11)" igc=2.40
expect_quiet try cache_policy "$(control load 10)" igc=1.0.17537
expect_quiet try cache_policy "$(control store 7)" igc=1.0.12504
warns "-D SWStackLoadCacheCtrl: 12" cache_policy "" ForceSWStackLoadCacheCtrl=1 SWStackLoadCacheCtrl=12
expect_error "mine.lua: cache.load: the cache control of" try cache_policy "$(control load '"ca"')"

answer() { echo "implicit_args = { $1 = function() return $2 end }"; }
expect_error "mine.lua: implicit_args.kinds: 'WORK_DIMS' is no kind" \
    try implicit_args "$(answer kinds '{ "WORK_DIMS" }')"
expect_contains "did you mean 'WORK_DIM'" stderr
expect_error "did you mean 'GLOBAL_OFFSET'" try implicit_args "$(answer header '"global_offset"')"
expect_error "must be a list of kinds" try implicit_args "$(answer extra '"WORK_DIM"')"
expect_error "must be a list of kinds" try implicit_args "$(answer extra '{ WORK_DIM = true }')"
warns "IGC 1.0.12504 has no ASSERT_BUFFER_POINTER" \
    implicit_args "$(answer extra '{ "ASSERT_BUFFER_POINTER" }')" igc=1.0.12504
