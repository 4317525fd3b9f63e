# shellcheck shell=bash
# The manual names every operator and function of expressions, as code.
sed -nE 's/^[A-Z]+\(\w+, "([^"]+)".*/\1/p' "$SOURCE_DIR/engine/eval/builtins.def" >builtins
[[ -s builtins ]] || fail "no rows in builtins.def"
# The names and operators in its inline code. A table writes | as \|.
# shellcheck disable=SC2016
sed '/^```/,/^```/d; s/\\|/|/g' "$SOURCE_DIR/docs/expressions.md" | grep -oE '`[^`]+`' |
    grep -oE '[a-z_0-9]+|[-+*&|^<>~!=]+' | sort -u >named
expect_output '' comm -23 <(sort -u builtins) named
