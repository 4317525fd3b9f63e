# shellcheck shell=bash
# With the handling on, every entry needs the local size, whether or not it has a barrier.
source "$SOURCE_DIR/tests/tools/conformance.sh"
inputs=$SOURCE_DIR/tests/conformance/implicit_args

for input in barriers function_kinds existing_lists; do
    expect_agreement implicit_args "$inputs/$input.ll" dg2 EnableDivergentBarrierWA=1
done
expect_agreement implicit_args "$inputs/calls.ll" skl EnableDivergentBarrierWA=1 \
    EnableGlobalStateBuffer=1
