# shellcheck shell=bash
# Every rule of std/peephole that is in the prover's scope is proved, and that is at least 90%.
need_llvm 14 # the proofs do not depend on LLVM
need_tool z3
llrw prove --timeout 250 std/peephole >verdicts 2>warnings || fail "$(grep -v ': proved' verdicts)"
[[ ! -s warnings ]] || fail "$(cat warnings)"
read -r proved _ _ _ _ _ skipped _ < <(tail -n 1 verdicts)
((proved >= 150 && proved >= 9 * skipped)) || fail "$(tail -n 1 verdicts)"
