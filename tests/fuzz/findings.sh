# shellcheck shell=bash
# What the fuzzers found may be refused, but never with a crash.
shopt -s nullglob

survives() {
    local status=0
    llrw "$@" >/dev/null 2>stderr || status=$?
    if ((status > 2)) || grep -E 'internal error|it crashed|it aborted|Sanitizer|runtime error' stderr; then
        fail "status $status from: llrw $*"
    fi
}

for module in "$SOURCE_DIR"/tests/fuzz/modules/*.ll; do
    llrw run -r std/peephole "$module" >/dev/null
    for rules in "$SOURCE_DIR"/tests/fuzz/findings/*.llrw; do
        survives run -r "$rules" --max-rewrites 40 "$module"
    done
done
for rules in "$SOURCE_DIR"/tests/fuzz/findings/*.llrw; do
    survives check "$rules"
done
