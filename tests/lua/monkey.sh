# shellcheck shell=bash
# Whatever a script does, the run ends in a valid module or in an error that blames the script.
here=$SOURCE_DIR/tests/lua
valid=0
for seed in $(seq "${SEEDS:-150}"); do
    status=0
    llrw run -r "$here/monkey.lua" -D "seed=$seed" -D "steps=$((seed % 3 ? 1500 : 30))" \
        "$here/monkey.ll" -o out.ll 2>stderr || status=$?
    if ((status == 0)); then
        llrw run out.ll -o /dev/null || fail "seed $seed wrote invalid IR"
        valid=$((valid + 1))
    else
        grep -q 'leaves invalid IR' stderr || fail "seed $seed: $(head -c 2000 stderr)"
    fi
done
((valid > 10)) || fail "only $valid runs left a valid module"
