# shellcheck shell=bash
# IGC takes the results of atomicrmw, cmpxchg and freeze to be uniform whatever their operands.
# llrw does not, and agrees on everything else.
source "$SOURCE_DIR/tests/tools/conformance.sh"
input=$SOURCE_DIR/tests/conformance/uniform_allocas/allocas.ll
unsound='^  %(atomic|cmpx|frz) = alloca '

for device in dg2 skl skl:2; do
    run_both uniform_allocas "$input" "$device" || fail "IGC gave no answer on $device"
    expect_output 3 grep -cE "$unsound.*!uniform " igc.ll
    sed -E "/$unsound/s/, !uniform ![0-9]+//" igc.ll >sound.ll
    expect_same_ir sound.ll llrw.ll "llrw and IGC differ in more than the sound cases on $device"
done
