# shellcheck shell=bash
# The variables of --print-env do the same without llrw.
source "$SOURCE_DIR/tests/exec/common.bash"
write_swap
echo 'return function() llrw.remark("seen") end' >remark.lua
llrw exec --print-env -r swap.llrw -r remark.lua --before 'No such pass' -r swap.llrw \
    --remarks remarks --trace >variables
expect_output $'LD_PRELOAD\nLLRW_EXEC' cut -d = -f 1 variables
mapfile -t variables <variables
mkdir elsewhere
(cd elsewhere && env "${variables[@]}" opt -S -passes=verify ../in.ll) >out.ll 2>stderr
expect_contains '= or' out.ll
expect_contains 'rewrite 1: swap in @f' stderr
expect_contains "warning: the rules of --before 'No such pass' never ran in opt" stderr
expect_contains '"message": "seen"' remarks
llrw exec --print-env --json -r swap.llrw >variables.json
expect_contains '{"kind": "variable", "name": "LLRW_EXEC", "value": "' variables.json

# Users store the variable, so this spelling must keep its meaning.
stored="folder=$PWD,data=$BUILD_DIR/share/llrw,platform=dg2,fuel=5,before=pipeline%231,r=std/peephole,r=swap.llrw"
env "${variables[0]}" LLRW_EXEC="$stored" opt -S -passes=verify in.ll >out.ll
expect_contains '= or' out.ll

expect_error "cannot read the item 'colour'" env "${variables[0]}" LLRW_EXEC=colour=1 opt -passes=verify in.ll -o out.bc
expect_error 'is set already' env "${variables[@]}" llrw exec -r swap.llrw -- true
expect_error 'needs' llrw exec --print-env --stats -r swap.llrw
echo 'rule broken {' >swap.llrw
expect_error 'swap.llrw:' env "${variables[@]}" opt -passes=verify in.ll -o out.bc
[[ ! -e out.bc ]] || fail "a failed compile left its output"
