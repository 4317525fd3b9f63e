# shellcheck shell=bash
source "$SOURCE_DIR/tests/exec/common.bash"
need_igc
run-doc "$SOURCE_DIR/README.md"
