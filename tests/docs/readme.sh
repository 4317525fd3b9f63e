# shellcheck shell=bash
run-doc "$SOURCE_DIR/README.md"
