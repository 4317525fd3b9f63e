# shellcheck shell=bash
run-doc "$SOURCE_DIR/docs/preserve.md"
