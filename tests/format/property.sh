# shellcheck shell=bash
need_tool python3
python3 "$SOURCE_DIR/tests/format/scramble.py" "${SEED:-1}" "${ROUNDS:-1}"
