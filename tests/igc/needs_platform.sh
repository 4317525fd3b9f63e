# shellcheck shell=bash
# The sets that depend on the platform say so, and list the platforms.
source "$SOURCE_DIR/tests/tools/igc.sh"

for rules in cache_policy implicit_args; do
    expect_error platform llrw run -r igc/$rules "$IGC_INPUTS/regions.ll" -o out.ll
    expect_contains dg2-g11 stderr
    [[ ! -e out.ll ]] || fail "igc/$rules left an output behind"
done
