# shellcheck shell=bash
# The Vim syntax file has a keyword for every row of the tables of opcodes and flags.

# covers GROUP TABLE
covers() {
    sed -nE 's/^[A-Z]+\(\w+, "([^"]+)".*/\1/p' "$SOURCE_DIR/engine/ir/$2" | sort >rows
    [[ -s rows ]] || fail "no rows in $2"
    sed -n "s/^syntax keyword $1 //p" "$SOURCE_DIR/engine/packaging/vim/syntax/llrw.vim" |
        tr ' ' '\n' | sort >keywords
    expect_output '' comm -23 rows keywords
}
covers llrwOpcode opcodes.def
covers llrwFlag flags.def
