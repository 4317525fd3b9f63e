# shellcheck shell=bash
# Imported together, no rule of the std sets hides another, and none undoes another.
expect_output "" llrw check "$SOURCE_DIR/tests/std/all.llrw"
