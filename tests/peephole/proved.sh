# shellcheck shell=bash
# At least 95% of each std set is proved, and no rule is refuted. To be quick, this keeps to small
# types. FULL=1 takes the prover's defaults.
need_llvm 14 # the proofs do not depend on LLVM
need_tool z3

# check SET LEAST QUICK_FLAG...: LEAST is how many rules must be proved.
check() {
    local set=$1 least=$2 status=0 proved refuted unknown skipped
    shift 2
    [[ -z ${FULL:-} ]] || set --
    llrw prove "$@" "std/$set" >verdicts 2>warnings || status=$?
    [[ $status -le 1 && ! -s warnings ]] || fail "std/$set: status $status, $(cat warnings)"
    echo "std/$set: $(tail -n 1 verdicts)"
    read -r proved _ refuted _ unknown _ skipped _ < <(tail -n 1 verdicts)
    ((refuted == 0 && proved >= least && proved >= 19 * (unknown + skipped))) ||
        fail "$(grep -v ': proved' verdicts)"
}

check peephole 150 --widths 1,3,4 --lanes 1,2
check float 40 --timeout 100 --lanes 1,2
check vector 25 --widths 1,4 --lanes 1,2
