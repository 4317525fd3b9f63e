# shellcheck shell=bash
need_tool z3

# verdict TEXT RULE [FLAG...]: the verdict on the rule starts with TEXT.
verdict() {
    echo "${PRELUDE:-}
          rule r { $2 }" >rule.llrw
    llrw prove --timeout 300 "${@:3}" rule.llrw >out 2>err || true
    grep -qF -- "r: $1" out || fail "not '$1' for: $2"$'\n'"$(cat out err)"
}

# proved RULE [FLAG...]: with no assumption.
proved() {
    verdict proved "$@"
    expect_lacks assuming out
}

# assumes TEXT RULE [FLAG...]
assumes() {
    verdict proved "${@:2}"
    expect_contains "assuming that $1" out
}
