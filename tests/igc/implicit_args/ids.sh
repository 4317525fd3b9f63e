# shellcheck shell=bash
# Each release's ids, and the order in which it asks for them.
source "$SOURCE_DIR/tests/tools/igc.sh"

expect_ids "0 1 2 3 4 5 7 8 9 6 50 51 52" everything skl igc=1.0.12504
expect_ids "0 1 2 3 4 5 7 8 9 6 51 52 53 60" everything skl igc=1.0.17537
expect_ids "0 1 3 4 5 6 8 9 10 7 52 53 54 61" everything skl igc=2.16
expect_ids "0 1 3 4 5 6 8 9 10 7 47 48 49 56 59 60 61" everything skl igc=2.40

# IGC 2.40 forgets to clear this trigger, and gives its id to every function that follows.
expect_ids "0 1 60" counts_groups skl igc=2.40
expect_ids "0 1" empty skl igc=2.40
expect_ids "3" plain_helper skl igc=2.40

# Divergent-barrier handling is a use of the local size by every entry.
expect_ids "0 1 6" empty skl igc=2.16 EnableDivergentBarrierWA=1
expect_ids "3" plain_helper skl igc=2.16 EnableDivergentBarrierWA=1
