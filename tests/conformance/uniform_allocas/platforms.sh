# shellcheck shell=bash
# On Broadwell and the first two revisions of Skylake no alloca is uniform, even an assumed one.
source "$SOURCE_DIR/tests/tools/conformance.sh"

for device in bdw skl:0 skl:1; do
    expect_agreement uniform_allocas "$SOURCE_DIR/tests/conformance/uniform_allocas/allocas.ll" \
        "$device"
    expect_lacks '!uniform ' igc.ll
done

# Rocket Lake and Alder Lake are as Tiger Lake, to IGC and to llrw.
input=$SOURCE_DIR/tests/conformance/uniform_allocas/allocas.ll
run_both uniform_allocas "$input" tgllp
expect_contains '!uniform ' igc.ll
mv igc.ll igc.tgllp.ll
mv llrw.ll llrw.tgllp.ll
for device in rkl adl-s adl-p; do
    run_both uniform_allocas "$input" "$device"
    expect_same_ir igc.tgllp.ll igc.ll
    expect_same_ir llrw.tgllp.ll llrw.ll
done
