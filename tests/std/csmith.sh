# shellcheck shell=bash
# Csmith's programs print the same after all three std sets. Every other program has floats, and all
# are vectorized whatever the cost, so that each set has work. PROGRAMS=200 is the full run.
need_tool csmith "clang-$LLVM_MAJOR" opt lli timeout
headers=/usr/include/csmith
[[ -f $headers/csmith.h ]] || missing "csmith.h"
programs=${PROGRAMS:-2}
vectorize='function(sroa,early-cse,simplifycfg),cgscc(inline),'
vectorize+='function(sroa,loop-mssa(loop-rotate,licm),loop-vectorize,slp-vectorizer)'

# execute SECONDS FILE
execute() { timeout "$1" lli -O0 "$2"; }

# rewrites SET: how often its rules have fired so far.
rewrites() { grep -c "\"file\": \"[^\"]*/std/$1/" trace || true; }

checked=0
for ((seed = 1; checked < programs; seed++)); do
    ((seed <= 2 * programs + 10)) || fail "only $checked programs finished in time"
    options=(--seed "$seed" --max-funcs 4)
    ((checked % 2)) || options+=(--float)
    csmith "${options[@]}" >program.c
    "clang-$LLVM_MAJOR" -w -Wno-incompatible-pointer-types -O0 -Xclang -disable-O0-optnone \
        -I "$headers" -c -emit-llvm program.c
    opt -passes="$vectorize" -force-vector-width=4 -slp-threshold=-100 program.bc -o before.bc 2>remarks ||
        fail "seed $seed: $(cat remarks)"

    # Some programs never end.
    status=0
    execute 2 before.bc >expected || status=$?
    ((status != 124)) || continue
    ((status == 0)) || fail "seed $seed: status $status before any rewrite"

    llrw run -r "$SOURCE_DIR/tests/std/all.llrw" --trace --json before.bc -o after.bc 2>>trace ||
        fail "seed $seed: $(tail -n 1 trace)"
    execute 60 after.bc >actual || fail "seed $seed: status $? after the rewrite"
    diff expected actual >&2 || fail "seed $seed prints something else"
    checked=$((checked + 1))
done

for set in peephole float vector; do
    echo "$checked programs: $(rewrites "$set") rewrites by std/$set"
    (($(rewrites "$set") > 0)) || fail "no rule of std/$set fired"
done
