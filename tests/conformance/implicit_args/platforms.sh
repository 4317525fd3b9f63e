# shellcheck shell=bash
# Every input, with and without the global state buffer, before and from XE_HP_SDV.
source "$SOURCE_DIR/tests/tools/conformance.sh"
inputs=$SOURCE_DIR/tests/conformance/implicit_args

for input in "$inputs"/*.ll; do
    expect_agreement implicit_args "$input" dg2
    expect_agreement implicit_args "$input" skl
    expect_agreement implicit_args "$input" skl EnableGlobalStateBuffer=1
done

for device in bdw icllp tgllp rkl adl-s adl-p dg1 xe_hp_sdv dg2 dg2-g11 dg2-g12 pvc; do
    expect_agreement implicit_args "$inputs/calls.ll" "$device" EnableGlobalStateBuffer=1
done
