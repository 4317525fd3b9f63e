# shellcheck shell=bash
run-doc "$SOURCE_DIR/docs/fmt.md"
