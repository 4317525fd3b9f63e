# shellcheck shell=bash
need_tool z3
run-doc "$SOURCE_DIR/docs/prove.md"
