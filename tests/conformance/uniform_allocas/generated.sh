# shellcheck shell=bash
# Whole compilations of random kernels. FILES, KERNELS (in each file) and SEED choose them, and
# CORPUS names a directory to keep the kernels and IGC's dumps in.
source "$SOURCE_DIR/tests/tools/conformance.sh"
files=${FILES:-6} seed=${SEED:-1} corpus=${CORPUS:-corpus}

generate-kernels "$corpus/kernels" --seed "$seed" --files "$files" --kernels "${KERNELS:-10}"
kernels=()
for ((number = 0; number < files; number++)); do
    kernels+=("$corpus/kernels/$seed-$number.cl")
done
DEVICE=dg2 igc-corpus "$corpus" "${kernels[@]}"

# verdicts FILE: a line for each alloca, with its function, its name and whether it is uniform.
verdicts() {
    awk '/^define/ { match($0, /@[^(]+/); name = substr($0, RSTART, RLENGTH) }
        / = alloca / { print name, $1, /!uniform / ? "uniform" : "divergent" }' "$1"
}

differing=()
for kernel in "${kernels[@]}"; do
    pair=$corpus/uniform-allocas/kernels-$(basename "$kernel" .cl)
    [[ -s $pair.after.ll ]] || fail "IGC made no dump of $kernel"
    verdicts "$pair.after.ll" >>verdicts.txt
    llrw run -r igc/uniform_allocas --platform dg2 "$pair.before.ll" -o llrw.ll
    if ! same-ir "$pair.after.ll" llrw.ll >difference.txt; then
        differing+=("$pair.before.ll")
        echo "$pair.before.ll, IGC (<) against llrw (>):"
        diff <(verdicts "$pair.after.ll") <(verdicts llrw.ll) && cat difference.txt
    fi
done

total=$(wc -l <verdicts.txt)
uniform=$(grep -c ' uniform$' verdicts.txt) || true
echo "IGC finds $uniform of $total allocas uniform; ${#differing[@]} of $files files differ"
((${#differing[@]} == 0)) || fail "llrw and IGC differ on: ${differing[*]}"
# Agreement shows little if the arrays were optimised away, or if one answer nearly always fits.
((total >= 4 * files * ${KERNELS:-10})) || fail "too few arrays reached the pass"
((4 * uniform >= total)) || fail "fewer than a quarter of the allocas are uniform"
((4 * (total - uniform) >= total)) || fail "fewer than a quarter of the allocas are divergent"
