# shellcheck shell=bash
# A platform file of the user's changes one decision and inherits the rest.
source "$SOURCE_DIR/tests/tools/igc.sh"

cat >write_back.lua <<'EOF'
return {
    extends = "dg2-g11",
    cache = { store = function(region) if region == "SWStack" then return 7 end end },
}
EOF
expect_controls "4 7 4 7 4 7 2 6 - -" dg2-g11
expect_controls "4 7 4 7 4 7 2 7 - -" ./write_back.lua

cat >loads.lua <<'EOF'
local controls = { RTSyncStack = 1, SWHotZone = false, SWStack = 0 }
return { extends = "dg2-g11", cache = { load = function(region) return controls[region] end } }
EOF
expect_controls "4 7 1 7 - 7 0 6 - -" ./loads.lua

# A store without a cache control gets no vector mask either.
echo 'return { extends = "bmg", cache = { store = function() return false end } }' >no_stores.lua
expect_controls "4 - 4 - 4 - 4 - - -" ./no_stores.lua igc=2.16
run_igc cache_policy "$IGC_INPUTS/regions.ll" ./no_stores.lua igc=2.16 >out.ll
expect_lacks enable.vmask out.ll

# What is inherited still follows the options.
echo 'return { extends = "dg2-g10" }' >same.lua
expect_controls "4 7 4 7 4 7 2 2 - -" ./same.lua
expect_controls "4 7 4 7 4 7 2 6 - -" ./same.lua revision=8
