# shellcheck shell=bash
# Every regkey: with its switch, without it, and the switch alone.
source "$SOURCE_DIR/tests/tools/conformance.sh"
inputs=$SOURCE_DIR/tests/conformance/cache_policy

switches=() values=() number=0
for key in {RTStack,SWHotZone,SWStack}{Load,Store}CacheCtrl; do
    expect_agreement cache_policy "$inputs/address_spaces.ll" dg2-g11 "Force$key=1" "$key=5"
    expect_agreement cache_policy "$inputs/address_spaces.ll" dg2-g11 "Force$key=1"
    switches+=("Force$key=1")
    values+=("$key=$((++number))")
done

expect_agreement cache_policy "$inputs/address_spaces.ll" dg2-g11 "${values[@]}"
expect_agreement cache_policy "$inputs/address_spaces.ll" dg2-g11 "${values[@]}" \
    "${switches[@]/=1/=0}" DisableLSCControlsForRayTracing=0
for device in dg2-g10:0 dg2-g10:8 dg2-g11 dg2-g12 pvc; do
    for input in intrinsics raw; do
        expect_agreement cache_policy "$inputs/$input.ll" "$device" "${switches[@]}" "${values[@]}"
    done
done

expect_both_skip cache_policy "$inputs/accesses.ll" dg2-g11 DisableLSCControlsForRayTracing=1 \
    "${switches[@]}"
