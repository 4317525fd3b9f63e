# shellcheck shell=bash
run-doc "$SOURCE_DIR/docs/platforms.md"
