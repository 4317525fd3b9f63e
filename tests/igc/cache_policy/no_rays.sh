# shellcheck shell=bash
# The set says why it leaves a module alone, unless it was told to or is a part of igc/all.
source "$SOURCE_DIR/tests/tools/igc.sh"
input=$IGC_INPUTS/work_items.ll
expect_warning "traces no rays; -D shader=raytracing" run_igc cache_policy "$input" dg2 >out.ll
expect_quiet run_igc cache_policy "$input" dg2 shader=raytracing >out.ll
expect_quiet run_igc cache_policy "$input" dg2 DisableLSCControlsForRayTracing=1 >out.ll
expect_quiet run_igc cache_policy "$IGC_INPUTS/regions.ll" dg2 >out.ll
expect_quiet run_igc all "$input" dg2 >out.ll
