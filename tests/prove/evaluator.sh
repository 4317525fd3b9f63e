# shellcheck shell=bash
# The evaluator that judges the prover agrees with LLVM's constant folder.
need_tool python3 opt
python3 -B "$SOURCE_DIR/tests/prove/against_llvm.py" "$LLVM_MAJOR"
