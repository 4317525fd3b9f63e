# shellcheck shell=bash
# A slice of the property test, on the tests' own IR and on clang's with debug info.
need_tool python3
need_tool patch
need_tool "clang-$LLVM_MAJOR"
"$SOURCE_DIR/tests/preserve/run" "$LLVM_MAJOR" 0 20
