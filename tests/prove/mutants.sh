# shellcheck shell=bash
# On mutated identities, the prover's verdict at i4 equals that of trying every input.
need_tool z3 python3
python3 -B "$SOURCE_DIR/tests/prove/mutants.py"
