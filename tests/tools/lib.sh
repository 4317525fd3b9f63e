# shellcheck shell=bash
# What every test script and RUN line can call. Both run under `set -euo pipefail`, in an empty
# directory, with llrw, these tools and LLVM's first on PATH.

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

skip() {
    echo "SKIP: $*" >&2
    exit 77
}

# missing WHAT: skips, except in CI, which installs everything and must not pass by skipping.
missing() {
    [[ ${CI:-} != true ]] || fail "$1 is missing"
    skip "$1 is missing"
}

need_tool() {
    local tool
    for tool; do
        command -v "$tool" >/dev/null || missing "$tool"
    done
}

# need_llvm MAJOR...: skips unless this build is for one of them.
need_llvm() {
    [[ " $* " == *" $LLVM_MAJOR "* ]] || skip "only for LLVM $*"
}

# expect_status N COMMAND...: the command's output is passed on.
expect_status() {
    local expected=$1 status=0
    shift
    "$@" || status=$?
    ((status == expected)) || fail "status $status, not $expected, from: $*"
}

# expect_error TEXT COMMAND...: status 2, and TEXT on standard error, which is left in ./stderr.
expect_error() {
    local text=$1 status=0
    shift
    "$@" 2>stderr || status=$?
    if ((status != 2)) || ! grep -qF -- "$text" stderr; then
        cat stderr >&2
        fail "expected status 2 and '$text', got status $status and the above, from: $*"
    fi
}

# expect_output TEXT COMMAND...: success, and exactly TEXT on standard output.
expect_output() {
    local expected=$1 actual
    shift
    actual=$("$@") || fail "status $? from: $*"
    [[ $actual == "$expected" ]] || fail "expected '$expected', got '$actual', from: $*"
}

# but_pointer_warning [SED_ARG...]: drops what a newer LLVM always says of typed pointers.
but_pointer_warning() {
    sed "/: warning: .* turns this module's typed pointers into/,+1d" "$@"
}

# expect_contains TEXT FILE
expect_contains() {
    grep -qF -- "$1" "$2" || fail "no '$1' in $2, which begins:"$'\n'"$(head -n 40 "$2")"
}

# expect_lacks TEXT FILE
expect_lacks() {
    [[ -f $2 ]] || fail "$2 does not exist"
    ! grep -F -- "$1" "$2" >&2 || fail "'$1' in $2"
}

# expect_same_ir EXPECTED.ll ACTUAL.ll [WHAT]
expect_same_ir() {
    need_tool python3
    same-ir "$1" "$2" >&2 || fail "${3:-$2 differs from $1}"
}
