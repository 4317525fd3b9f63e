# shellcheck shell=bash
# --stats sums over the inputs.
# shellcheck source=tests/cli/two_rewrites.bash
source "$SOURCE_DIR/tests/cli/two_rewrites.bash"

cp in.ll again.ll
llrw run -r r.llrw in.ll again.ll --stats --out-dir out --remarks remarks 2>stats
grep -Eq '^ +2 +2 +[0-9.]+  add_zero$' stats || fail "$(cat stats)"
[[ ! -s remarks ]] || fail "the counts are among the remarks"
llrw run -r r.llrw in.ll --stats --diff --json --skip add_zero >/dev/null 2>stats
expect_contains '"kind": "stats", "rule": "double", "tried": 1, "fired": 1' stats
expect_lacks add_zero stats
