# shellcheck shell=bash
# The engine and an evaluator bear out the verdicts on seeded mutants. RULES=2000 is the full run.
need_llvm 22 # it has every flag and intrinsic of the seeds
need_tool z3 python3
PYTHONPATH=$SOURCE_DIR/tests/prove python3 -B -m crosscheck --count "${RULES:-16}" --limit "${LIMIT:-1}"
