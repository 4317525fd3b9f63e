# shellcheck shell=bash
run-doc "$SOURCE_DIR/docs/igc-modules.md"
