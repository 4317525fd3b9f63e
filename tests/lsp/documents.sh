# shellcheck shell=bash
need_tool python3
python3 -B "$SOURCE_DIR/tests/lsp/documents.py"
