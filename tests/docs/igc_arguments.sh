# shellcheck shell=bash
run-doc "$SOURCE_DIR/docs/igc-arguments.md"
