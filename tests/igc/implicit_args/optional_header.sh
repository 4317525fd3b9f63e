# shellcheck shell=bash
# A header that the driver does not require is passed only when used, and is asked for later.
source "$SOURCE_DIR/tests/tools/igc.sh"

expect_ids "0" empty skl igc=2.16 RequirePayloadHeader=0
expect_ids "0" empty dg2 igc=2.40 RequirePayloadHeader=0
expect_ids "0 1 60 8 9 10 3" stack_caller skl igc=2.16 RequirePayloadHeader=1
expect_ids "0 60 8 9 10 1 3" stack_caller skl igc=2.16 RequirePayloadHeader=0
expect_ids "0 2 3" stack_caller dg2 igc=2.16 RequirePayloadHeader=0
expect_ids "0 1 3" helper skl igc=2.16 RequirePayloadHeader=0
expect_ids "3" plain_helper skl igc=2.16 RequirePayloadHeader=0
