# shellcheck shell=bash
# A release from between two studied ones gets a warning where those differ, and nowhere else.
source "$SOURCE_DIR/tests/tools/igc.sh"

expect_warning "short_payload_header of pvc changed" expect_ids "0 1" empty pvc igc=2.34
expect_quiet expect_ids "0 2" empty pvc igc=2.34 ShortImplicitPayloadHeader=1
expect_quiet expect_ids "0 2" empty dg2 igc=2.34
expect_quiet expect_ids "0 1" empty pvc igc=2.16

expect_warning EnableGlobalStateBuffer expect_ids "0 1 2" stack_caller skl igc=1.0.15000
expect_quiet expect_ids "0 1 2" stack_caller skl igc=1.0.15000 EnableGlobalStateBuffer=0
expect_quiet expect_ids "0 1 2" stack_caller dg2 igc=1.0.15000

plain="4 7 4 7 4 7 2 2 - -"
expect_warning "fence_before_eot of pvc" expect_controls "$plain" pvc igc=1.0.15000 revision=3
expect_quiet expect_controls "$plain" pvc igc=1.0.15000 revision=0

# A stored platform compares the release with the four constants, or their numbers.
cat >stored.lua <<'EOF'
local release = require "igc.release"
return {
  extends = "dg2",
  fence_before_eot = function(chip) return chip.release == release.V2_16 and chip.release == 3 end,
}
EOF
expect_quiet expect_controls "4 7 4 7 4 7 2 6 - -" ./stored.lua igc=2.16
expect_quiet expect_controls "$plain" ./stored.lua igc=2.40
