# shellcheck shell=bash
# --fuel, --only and --skip.
# shellcheck source=tests/cli/two_rewrites.bash
source "$SOURCE_DIR/tests/cli/two_rewrites.bash"

left() { llrw run -r r.llrw in.ll "$@" | awk '$3 == "add" || $3 == "mul" { printf "%s", $3 }'; }
expect_output addmul left --fuel 0
[[ $(left --fuel 1) == ??? ]] || fail "--fuel 1 is not one rewrite"
expect_output '' left --fuel 2
expect_output mul left --only 'add_*'
expect_output add left --skip add_zero
expect_output mul left --only add_zero,double --skip double
expect_error "did you mean 'double'" left --only doubel
