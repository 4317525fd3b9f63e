# shellcheck shell=bash
# With igc/resolve_args in place of WIFuncResolution, IGC gives the same GPU binary. PROGRAMS is a
# file that lists more programs, as igc-kernels does. DEVICE and IGC's regkeys come from the
# environment too.
source "$SOURCE_DIR/tests/exec/common.bash"
need_igc
export IGC_FunctionControl=${IGC_FunctionControl:-2}
echo "$SOURCE_DIR/tests/conformance/arguments/builtins.cl" >programs
[[ -z ${PROGRAMS:-} ]] || cat "$PROGRAMS" >>programs

# judge PROGRAM: prints what was found, and the program.
judge() {
    local out
    out=$(mktemp -d -p "$PWD")
    cd "$(dirname "$1")" || return # build options cannot hold a path with a space in it
    local options='-I .'
    [[ $1 != "$SOURCE_DIR"/* ]] || options+=' -cl-std=CL2.0'
    local compile=(ocloc compile -q -file "$1" -device "${DEVICE:-dg2}" -options "$options ${OPTIONS:-}"
        -internal_options "${INTERNAL_OPTIONS:-}" -output_no_suffix -out_dir "$out" -output)
    "${compile[@]}" plain >/dev/null 2>&1 || { echo "uncompiled $1"; return; }
    llrw exec --instead WIFuncResolution -r igc/resolve_args -- "${compile[@]}" ours >"$out/log" 2>&1 ||
        { echo "WRONG status $1 $out"; return; }
    # For a few programs plain ocloc gives one of several binaries, depending on addresses.
    for _ in {1..20}; do
        ! cmp -s "$out/plain" "$out/ours" || { echo "same $1"; return; }
        "${compile[@]}" plain >/dev/null 2>&1
    done
    echo "WRONG binary $1 $out"
}
export -f judge
# shellcheck disable=SC2016
xargs -d '\n' -n 1 -P "$(nproc)" bash -c 'judge "$0"' <programs >verdicts

cut -d ' ' -f 1 verdicts | sort | uniq -c
expect_lacks WRONG verdicts
expect_contains "same $(head -n 1 programs)" verdicts
