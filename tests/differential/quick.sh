# shellcheck shell=bash
# The first programs of the differential test.
need_tool python3 "clang-$LLVM_MAJOR" "opt-$LLVM_MAJOR" "lli-$LLVM_MAJOR"
TMPDIR=$PWD "$SOURCE_DIR/tests/differential/run" llrw "$LLVM_MAJOR" --count 12 --jobs 1
