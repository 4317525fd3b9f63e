# shellcheck shell=bash
# On Csmith's programs, std/peephole never changes what is printed, and removes at least 90% as many
# instructions as instsimplify. PROGRAMS=200 is the full run.
need_tool csmith "clang-$LLVM_MAJOR" opt lli timeout
headers=/usr/include/csmith
[[ -f $headers/csmith.h ]] || missing "csmith.h"
programs=${PROGRAMS:-4}

count_instructions() { grep -cE '^  [^] ;]' "$1"; }

# execute SECONDS FILE
execute() { timeout "$1" lli -O0 "$2"; }

checked=0 ours=0 theirs=0
for ((seed = 1; checked < programs; seed++)); do
    ((seed <= 2 * programs + 10)) || fail "only $checked programs finished in time"
    csmith --seed "$seed" >program.c
    "clang-$LLVM_MAJOR" -w -O0 -Xclang -disable-O0-optnone -I "$headers" -c -emit-llvm program.c
    opt -passes=mem2reg -S program.bc -o before.ll

    # Some programs never end.
    status=0
    execute 2 before.ll >expected || status=$?
    ((status != 124)) || continue
    ((status == 0)) || fail "seed $seed: status $status before any rewrite"

    llrw run -r "$SOURCE_DIR/rules/std/peephole.llrw" before.ll -o after.ll
    execute 60 after.ll >actual || fail "seed $seed: status $? after the rewrite"
    diff expected actual >&2 || fail "seed $seed prints something else"

    opt -passes=instsimplify -S before.ll -o reference.ll
    before=$(count_instructions before.ll)
    ours=$((ours + before - $(count_instructions after.ll)))
    theirs=$((theirs + before - $(count_instructions reference.ll)))
    checked=$((checked + 1))
    echo "$checked programs, to seed $seed: std/peephole removed $ours, instsimplify $theirs"
done
((theirs > 0 && 10 * ours >= 9 * theirs)) || fail "removed $ours, less than 90% of $theirs"
