# shellcheck shell=bash
# With our rules in place of its pass, IGC gives the same GPU binary; and igc/implicit_args agrees with
# its pass. FILES is the number of generated programs, and PROGRAMS a file that lists more, as
# igc-kernels does.
source "$SOURCE_DIR/tests/exec/common.bash"
need_igc
generate-kernels generated --seed "${SEED:-1}" --files "${FILES:-3}" --kernels 3
ls "$PWD"/generated/*.cl "$SOURCE_DIR"/tests/conformance/kernels/*.cl >programs
[[ -z ${PROGRAMS:-} ]] || cat "$PROGRAMS" >>programs
echo '; No rules.' >nothing.llrw

# is_plain NAME: whether plain ocloc gives this binary. For a few programs it gives one of several,
# depending on addresses, so it gets more tries.
is_plain() {
    for _ in {1..20}; do
        ! cmp -s "$out/plain" "$out/$1" || return 0
        "${compile[@]}" plain >/dev/null 2>&1
    done
    return 1
}

# judge PROGRAM: prints what was found, and the program.
judge() {
    local out pass='Annotate Uniform Allocas Pass' nothing=$PWD/nothing.llrw status=0
    out=$(mktemp -d -p "$PWD")
    cd "$(dirname "$1")" || return # build options cannot hold a path with a space in it
    local compile=(ocloc compile -q -file "$1" -device pvc -options '-I .' -output_no_suffix -out_dir "$out" -output)
    "${compile[@]}" plain >/dev/null 2>&1 || return 0
    llrw exec --against WIFuncsAnalysis -r igc/implicit_args --platform pvc -- "${compile[@]}" against >"$out/log" 2>&1 &&
        is_plain against && echo "agrees $1" || echo "WRONG arguments $1 $out"
    llrw exec --instead "$pass" -r igc/uniform_allocas --platform pvc -- "${compile[@]}" ours >"$out/log2" 2>&1 || status=$?
    ! grep -q 'has no such pass' "$out/log2" || return 0
    ((status == 0)) && is_plain ours && echo "same $1" || echo "WRONG binary $1 $out"
    llrw exec --instead "$pass" -r "$nothing" -- "${compile[@]}" without >/dev/null 2>&1
    cmp -s "$out/plain" "$out/without" || echo "needed $1"
}
export -f is_plain judge
# shellcheck disable=SC2016
xargs -d '\n' -n 1 -P "$(nproc)" bash -c 'judge "$0"' <programs >verdicts

count() { grep -c "^$1 " verdicts || true; }
echo "implicit arguments agree in $(count agrees) programs; $(count same) have the uniform-alloca pass" \
    "and the same binary, which differs without the pass in $(count needed)"
expect_lacks WRONG verdicts
for program in generated/*.cl; do
    expect_contains "same $PWD/$program" verdicts
done
# Without a uniform alloca the pass changes nothing, and agreement would show little.
((2 * $(grep -c "^needed $PWD/generated/" verdicts) > ${FILES:-3})) || fail "the pass seldom matters"
