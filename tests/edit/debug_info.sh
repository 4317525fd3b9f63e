# shellcheck shell=bash
# Stripping debug info before a rewrite or after it gives the same module.
need_tool python3 opt
here=$SOURCE_DIR/tests/edit
rewrite() { llrw run -r "$here/neighbours.llrw" -r std/peephole -; }
strip() { opt -S -strip-debug | grep -vE '^(;|source_filename|$)'; }

python3 "$here/code.py" "${SEED:-1}" | opt -S -passes=debugify -o debug.ll
expect_contains dbg debug.ll
rewrite <debug.ll | strip >stripped_after.ll
strip <debug.ll | rewrite | strip >stripped_before.ll
expect_same_ir stripped_before.ll stripped_after.ll
expect_contains '@soft_rem' stripped_after.ll
(($(grep -c ' = ' stripped_after.ll) < $(strip <debug.ll | grep -c ' = '))) || fail "nothing was removed"
