# shellcheck shell=bash
# The first programs of the check that the examples which change signatures keep what is printed.
need_tool python3 prlimit csmith "clang-$LLVM_MAJOR" "opt-$LLVM_MAJOR" "lli-$LLVM_MAJOR"
[[ -f /usr/include/csmith/csmith.h ]] || missing "csmith.h"
TMPDIR=$PWD "$SOURCE_DIR/tests/differential/same-output" llrw "$LLVM_MAJOR" \
    examples/drop_unused_arguments examples/sret_to_return --csmith 1 --cpp 3
