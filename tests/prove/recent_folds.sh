# shellcheck shell=bash
# Each of ten recent folds of LLVM is proved, and a plausible slip in it is refuted.
need_llvm 22 # for llvm.ucmp, and llvm.masked.load as it is now
need_tool z3

rules=$SOURCE_DIR/tests/prove/recent_folds.llrw
expect_status 1 llrw prove --timeout 250 "$rules" >verdicts
mapfile -t folds < <(sed -n 's/^rule right_\([a-z_]*\).*/\1/p' "$rules")
for fold in "${folds[@]}"; do
    expect_contains "right_$fold: proved" verdicts
    expect_contains "wrong_$fold: refuted" verdicts
done
expect_contains "10 proved, 10 refuted, 0 unknown, 0 skipped" verdicts
