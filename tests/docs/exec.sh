# shellcheck shell=bash
source "$SOURCE_DIR/tests/exec/common.bash"
run-doc "$SOURCE_DIR/docs/exec.md"
