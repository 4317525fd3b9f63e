# shellcheck shell=bash
# Before XE_HP_SDV a stack call needs the argument buffer, by default from release 1.0.17537.
source "$SOURCE_DIR/tests/tools/igc.sh"

expect_ids "0 1 2" stack_caller skl igc=1.0.12504
expect_ids "0 1 58 7 8 9 2" stack_caller skl igc=1.0.12504 EnableGlobalStateBuffer=1
expect_ids "0 1 59 7 8 9 2" stack_caller skl igc=1.0.17537
expect_ids "0 1 60 8 9 10 3" stack_caller skl igc=2.16
expect_ids "0 1 3" stack_caller skl igc=2.16 EnableGlobalStateBuffer=0
expect_ids "0 1 55 8 9 10 3" stack_caller skl igc=2.40

for platform in bdw icllp tgllp rkl adls adlp dg1; do
    expect_ids "0 1 60 8 9 10 3" stack_caller $platform igc=2.16
done
for platform in xehp_sdv dg2 dg2-g10 dg2-g11 dg2-g12 pvc mtl arl bmg lnl ptl; do
    expect_ids "0 2 3" stack_caller $platform igc=2.40
done
