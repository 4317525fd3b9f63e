# shellcheck shell=bash
# On Broadwell and the first two revisions of Skylake no alloca is uniform, even an assumed one.
source "$SOURCE_DIR/tests/tools/conformance.sh"

for device in bdw skl:0 skl:1; do
    expect_agreement uniform_allocas "$SOURCE_DIR/tests/conformance/uniform_allocas/allocas.ll" \
        "$device"
    expect_lacks '!uniform ' igc.ll
done
