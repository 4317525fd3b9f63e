# shellcheck shell=bash
# docs/cli.md and the man page give each command the flags that it takes, and no others.
commands=$(llrw --help | sed -n 's/^  \([a-z]\+\)  .*/\1/p')
for command in $commands; do
    llrw "$command" --help >help
    sed -n "s/^  \(-[^ ]*\).*/$command \1/p" help
    sed -n "s/.*(also \(-.*\))\$/$command \1/p" help
done | sort >taken
expect_contains 'run -o' taken
expect_contains 'why --instruction' taken

documented-flags "$SOURCE_DIR/docs/cli.md" | diff taken - || fail "docs/cli.md (>) differs from the table (<)"

# Writes the man page's entries as rows of cli.md. A flag's text ends with its commands in parentheses.
# shellcheck disable=SC2016
sed 's/\\f[BIR]//g; s/\\-/-/g; s/|/ /g' "$SOURCE_DIR/docs/llrw.1" | awk '
    /^\.SH/ { section = $2 }
    $0 != ".TP" { next }
    section == "COMMANDS" { getline; print "| `" $0 "` |" }
    section == "OPTIONS" {
        getline spellings
        getline takers
        gsub(/, /, "`, `", spellings)
        gsub(/.*\(|\)\.$/, "", takers)
        print "| `" spellings "` | " takers " |"
    }' >man.md
documented-flags man.md | diff taken - || fail "docs/llrw.1 (>) differs from the table (<)"
