# shellcheck shell=bash
# Every input, on each side of every platform condition that this IGC has.
source "$SOURCE_DIR/tests/tools/conformance.sh"

# Left to itself, ocloc takes dg2 as revision 0 but dg2-g10 as a later one.
for input in "$SOURCE_DIR"/tests/conformance/cache_policy/*.ll; do
    for device in dg2-g10:0 dg2-g10:8 dg2-g11 dg2-g12 pvc; do
        expect_agreement cache_policy "$input" "$device"
    done
done

input=$SOURCE_DIR/tests/conformance/cache_policy/address_spaces.ll
for device in skl tgllp rkl adl-s adl-p dg1 xe_hp_sdv dg2 dg2:8 dg2-g1{0,2}:{3,4} dg2-g11:0 pvc:3; do
    expect_agreement cache_policy "$input" "$device"
done
