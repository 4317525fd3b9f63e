# shellcheck shell=bash
# The two pointers of Xe3P come between R0 and the header, in the releases that have them.
source "$SOURCE_DIR/tests/tools/igc.sh"

echo 'return { extends = "ptl", efficient_64_bit = true }' >xe3p.lua
expect_ids "0 57 58 2" empty ./xe3p.lua igc=2.40
expect_ids "0 58 59 2" empty ./xe3p.lua igc=2.30
expect_ids "0 62 63 2" empty ./xe3p.lua igc=2.26
expect_ids "0 2" empty ./xe3p.lua igc=2.16
expect_ids "0 2 3" helper ./xe3p.lua igc=2.40
