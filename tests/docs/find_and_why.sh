# shellcheck shell=bash
run-doc "$SOURCE_DIR/docs/find-and-why.md"
