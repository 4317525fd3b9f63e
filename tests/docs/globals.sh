# shellcheck shell=bash
run-doc "$SOURCE_DIR/docs/globals.md"
