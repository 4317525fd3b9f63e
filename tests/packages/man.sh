# shellcheck shell=bash
# The man page renders without a warning, and names every command and flag.
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/packages/common.bash"
need_plain_build
need_tool groff
groff -man -ww -Tascii -P-cbou "$SOURCE_DIR/docs/llrw.1" >page 2>warnings
expect_output '' cat warnings
commands=$(llrw --help | sed -n 's/^  \([a-z]\+\)  .*/\1/p')
[[ $commands == run* ]] || fail "no commands in the help"
for command in $commands; do
    expect_contains "llrw $command" page
    for flag in $(llrw "$command" --help | sed -n 's/^  \(-[^ ,]*\).*/\1/p'); do
        grep -qE -- "^ +(-[^ ]+, )?$flag([ ,]|\$)" page || fail "docs/llrw.1 lacks $flag"
    done
done
