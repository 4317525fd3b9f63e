# shellcheck shell=bash
run-doc "$SOURCE_DIR/docs/tests.md"
