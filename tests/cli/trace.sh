# shellcheck shell=bash
# --trace reports each rewrite once.
# shellcheck source=tests/cli/two_rewrites.bash
source "$SOURCE_DIR/tests/cli/two_rewrites.bash"

llrw run -r r.llrw in.ll --trace --diff --only double >/dev/null 2>trace
expect_output 'in.ll: rewrite 1: double in @f
  - %c = mul i8 %b, 2
  + %c = shl i8 %b, 1' cat trace
llrw run -r r.llrw in.ll --trace --json -o out.ll 2>trace
expect_output 2 grep -c '"kind": "rewrite"' trace
llrw run -r r.llrw in.ll --trace --color always -o out.ll 2>trace
expect_contains $'\033[31m- %b' trace
